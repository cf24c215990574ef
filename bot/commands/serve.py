"""`tellonce serve`: the bot, until it is told to stop."""

import asyncio
import gc
import signal
from contextlib import suppress
from typing import get_args

import click
import structlog
import uvloop

from bot.app import Role, serving
from bot.logs import configure_logging
from bot.settings import Settings, load_settings

log = structlog.get_logger()


@click.command()
@click.option(
    "--role",
    type=click.Choice(get_args(Role)),
    default="all",
    show_default=True,
    help="intake takes messages from Slack, and worker answers them.",
)
def command(role: Role) -> None:
    """Migrate, then serve: by Socket Mode if SLACK_APP_TOKEN is set, else by HTTP."""
    settings = load_settings()
    configure_logging(settings.log_level)
    with suppress(asyncio.CancelledError):
        uvloop.run(_serve(settings, role))


async def _serve(settings: Settings, role: Role) -> None:
    loop, starting, stop = asyncio.get_running_loop(), asyncio.current_task(), asyncio.Event()
    assert starting
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, starting.cancel)
    async with serving(settings, role) as service:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop.set)
        gc.freeze()  # or each full collection would walk all that start-up has loaded
        log.info("serving", role=role, port=service.port)
        await stop.wait()
        log.info("draining")
