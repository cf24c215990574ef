"""Runs checks one by one, and prints a line for each."""

from collections.abc import Awaitable

import click

from bot.slack.client import SLACK_FAILURES, error_code
from kb.errors import UserError

_COLOURS = {"ok": "green", "FAIL": "red", "skip": "yellow"}
_INVITE = "Check the channel's id, and invite the bot to it."
_SLACK_REMEDIES = {
    "missing_scope": "Update the app from `tellonce manifest`, and install it again.",
    "channel_not_found": _INVITE,
    "not_in_channel": _INVITE,
    "ratelimited": "Wait a minute, and try again.",
    "no_answer": "Check the network and SLACK_API_URL.",
}


class NotCheckedError(Exception):
    """A check does not apply here. Its text says why."""


class Report:
    def __init__(self) -> None:
        self.failures = 0

    async def check(self, name: str, finding: Awaitable[str]) -> bool:
        try:
            self._print("ok", name, await finding)
        except NotCheckedError as reason:
            self.skip(name, str(reason))
        except Exception as error:  # whatever went wrong, the other checks still run
            self.failures += 1
            self._print("FAIL", name, explain(error))
        else:
            return True
        return False

    def skip(self, name: str, reason: str) -> None:
        self._print("skip", name, reason)

    def _print(self, verdict: str, name: str, text: str) -> None:
        click.echo(f"{click.style(f'{verdict:<4}', fg=_COLOURS[verdict])}  {name:<16} {text}")


def explain(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, SLACK_FAILURES):
        code = error_code(error)
        remedy = _SLACK_REMEDIES.get(code, "Look that code up at docs.slack.dev.")
        return f"A call to Slack failed ({code}). {remedy}"
    return f"The check stopped on {type(error).__name__}. Run it again, and report it if it stays."
