"""`tellonce setup`: ask, write `.env`, then run the doctor."""

import asyncio
import os
import sys
import tempfile
from collections.abc import Coroutine
from pathlib import Path
from typing import TypeVar

import click
import dotenv
from pydantic import SecretStr

from bot.commands import doctor
from bot.commands.onboarding.lookups import patient_client
from bot.commands.onboarding.names import Names, people_and_groups, staff_channels
from bot.commands.onboarding.report import explain
from bot.settings import Settings, load_settings
from bot.slack.client import SLACK_FAILURES, SlackClient, identify, socket_url
from kb.errors import UserError

ENV_FILE = Path(".env")
NOTHING = "none"

Answer = TypeVar("Answer")


@click.command("setup")
@click.pass_context
def command(context: click.Context) -> None:
    """Ask for the tokens and the people, write .env in this folder, and check the result."""
    settings = load_settings()
    _say("Create a Slack app from `tellonce manifest` and install it, then answer here.")
    _say(f"Enter keeps a present value, and '{NOTHING}' clears an optional one.")
    token = _ask_secret("Bot token (xoxb-)", settings.slack_bot_token, required=True)
    client = patient_client(settings.model_copy(update={"slack_bot_token": SecretStr(token)}))
    _say(f"Connected to {_call(identify(client)).url}")
    values = {
        "SLACK_BOT_TOKEN": token,
        **_ask_transport(client, settings),
        **_ask_people(client, settings),
        **_ask_model(settings),
    }
    _save(values)
    _say(f"Wrote {ENV_FILE.absolute()}")
    for name, value in values.items():
        if os.environ.get(name, "") not in ("", value):
            _say(f"{name} is also set in the environment, which wins. Unset it there.")
    context.invoke(doctor.command)


def _ask_transport(client: SlackClient, settings: Settings) -> dict[str, str]:
    token = _ask_secret(
        "App token (xapp-) for Socket Mode, or none for HTTP", settings.slack_app_token
    )
    if token:
        _call(socket_url(client, token))
        return {"SLACK_APP_TOKEN": token}
    secret = _ask_secret("Signing secret", settings.slack_signing_secret, required=True)
    return {"SLACK_APP_TOKEN": "", "SLACK_SIGNING_SECRET": secret}


def _ask_people(client: SlackClient, settings: Settings) -> dict[str, str]:
    people = _call(people_and_groups(client))
    _say("Name people or user groups, with commas between them.")
    supervisors = _ask_names("Supervisors", people, settings.supervisors, required=True)
    staff = _ask_names("Staff (optional)", people, settings.staff)
    channels = _call(staff_channels(client))
    _say(f"Private, unshared channels that the bot is in: {channels or NOTHING}.")
    present = [settings.staff_channel] if settings.staff_channel else []
    return {
        "TELLONCE_SUPERVISORS": supervisors,
        "TELLONCE_STAFF": staff,
        "TELLONCE_STAFF_CHANNEL": _ask_names("Staff channel (optional)", channels, present, most=1),
    }


def _ask_model(settings: Settings) -> dict[str, str]:
    _say("A language model is optional, and is sent customers' words.")
    _say("On Gemini's free tier Google may use that text to improve its products: use a paid key.")
    present = SecretStr(settings.model_url) if settings.model_url else settings.google_api_key
    answer = _ask_secret("Gemini key, or an OpenAI-compatible URL (optional)", present)
    if not answer.startswith(("http://", "https://")):
        endpoint = ("TELLONCE_MODEL_URL", "TELLONCE_MODEL_KEY", "TELLONCE_MODEL")
        return {
            "GOOGLE_API_KEY": answer,
            **dict.fromkeys(endpoint if settings.model_url else (), ""),
        }
    named = settings.model if settings.model_url else None
    return {
        "TELLONCE_MODEL_URL": answer,
        "TELLONCE_MODEL": click.prompt("The model's name", default=named, err=True).strip(),
        "TELLONCE_MODEL_KEY": _ask_secret("Its key (optional)", settings.model_key),
    }


def _ask_secret(question: str, present: SecretStr | None, *, required: bool = False) -> str:
    kept = present.get_secret_value() if present else ""
    answer: str = click.prompt(
        f"{question} [set]" if kept else question,
        default=kept or (None if required else ""),
        show_default=False,
        hide_input=sys.stdin.isatty(),
        err=True,
    ).strip()
    return "" if answer == NOTHING and not required else answer


def _ask_names(
    question: str, names: Names, present: list[str], *, required: bool = False, most: int = 1000
) -> str:
    def resolve(answer: str) -> str:
        wanted = [name for name in answer.split(",") if name.strip() not in ("", NOTHING)]
        if required and not wanted:
            raise click.UsageError("Name at least one.")
        if len(wanted) > most:
            raise click.UsageError(f"Name at most {most}.")
        try:
            return ",".join(dict.fromkeys(names.find(name) for name in wanted))
        except UserError as error:
            raise click.UsageError(str(error)) from error

    default = ",".join(present) or (None if required else NOTHING)
    return str(click.prompt(question, default=default, value_proc=resolve, err=True))


def _call(work: Coroutine[None, None, Answer]) -> Answer:
    try:
        return asyncio.run(work)
    except SLACK_FAILURES as error:
        raise UserError(explain(error)) from error


def _save(values: dict[str, str]) -> None:
    """Change these variables and keep all else, in a file that only its owner can read."""
    try:
        with tempfile.TemporaryDirectory(dir=".") as folder:
            draft = Path(folder, "env")
            draft.write_bytes(ENV_FILE.read_bytes() if ENV_FILE.exists() else b"")
            for name, value in values.items():
                dotenv.set_key(draft, name, value, quote_mode="auto")
            draft.chmod(0o600)
            draft.replace(ENV_FILE)
    except OSError as error:
        raise UserError(
            f"Cannot write {ENV_FILE.absolute()}: {error.strerror}. Run setup in a folder of yours."
        ) from error


def _say(text: str) -> None:
    click.echo(text, err=True)
