import asyncio
import os
import signal
import socket
import threading
import webbrowser
from contextlib import suppress

import click

from bot.logs import configure_logging
from bot.sandbox.demo.page import serving_page
from bot.sandbox.demo.stage import demo_settings
from bot.settings import Settings, load_settings
from kb.errors import UserError

_HOST = "127.0.0.1"


@click.command("demo")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: PORT, or any free port.")
@click.option("--model", "--gemini", is_flag=True, help="Use your language model.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def command(port: int | None, model: bool, no_browser: bool) -> None:
    """Try Tellonce in a local Slack, in your browser, on data of its own."""
    operator = load_settings()
    if model and not operator.has_model:
        raise UserError("Set GOOGLE_API_KEY or TELLONCE_MODEL_URL, or leave out --model.")
    if port is None:
        port = operator.port if "port" in operator.model_fields_set else 0
    configure_logging(operator.log_level if "log_level" in operator.model_fields_set else "warning")
    with _listen(port) as listener, suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_run(demo_settings(operator, model), listener, browse=not no_browser))


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        raise UserError(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. "
            "Choose another with --port."
        ) from error


async def _run(settings: Settings, listener: socket.socket, browse: bool) -> None:
    if task := asyncio.current_task():
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    click.echo("Starting the demo. The first run downloads PostgreSQL and two models.", err=True)
    async with serving_page(settings, listener):
        url = f"http://{_HOST}:{listener.getsockname()[1]}/"
        click.echo(url)
        click.echo("The demo is ready at that address. Ctrl-C stops it.", err=True)
        if browse:
            # With some browsers the call returns only when they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        await asyncio.Event().wait()
