import re

import click
import yaml

from bot.settings import load_settings
from bot.slack.manifest import manifest
from kb.errors import UserError

_EVENTS_PATH = "/slack/events"
_EXAMPLE_URL = "https://tellonce.example.com"


@click.command("manifest")
@click.option(
    "--transport",
    type=click.Choice(["socket", "http"]),
    help="How Slack reaches the bot. The default is socket, or http with --url.",
)
@click.option("--url", help=f"The bot's public address, such as {_EXAMPLE_URL}.")
def command(transport: str | None, url: str | None) -> None:
    """Print the manifest to paste at api.slack.com/apps, under Create New App."""
    if transport == "socket" and url:
        raise UserError("Socket Mode has no public address. Leave out --url or --transport.")
    if transport == "http" and not url:
        click.echo(f"Replace {_EXAMPLE_URL} with the bot's address, or give --url.", err=True)
        url = _EXAMPLE_URL
    document = manifest(load_settings().history_command, _request_url(url) if url else None)
    click.echo(yaml.safe_dump(document, sort_keys=False), nl=False)


def _request_url(url: str) -> str:
    if not re.fullmatch(r"https://[^\s/?#]+[^\s?#]*", url):
        raise UserError(f"Slack cannot call {url!r}. Give --url an address like {_EXAMPLE_URL}.")
    return url.rstrip("/").removesuffix(_EVENTS_PATH) + _EVENTS_PATH
