"""The `tellonce` command. A subcommand is imported only when run, which keeps `--help` quick."""

from importlib import import_module

import click

from kb.errors import UserError

COMMANDS = {
    "demo": "Try Tellonce in a local Slack, in your browser.",
    "setup": "Connect a Slack workspace and write .env.",
    "manifest": "Print the Slack app manifest.",
    "serve": "Run the bot.",
    "doctor": "Check the set-up, with a remedy for each failure.",
    "kb": "Import, export and search articles.",
    "docs": "Add, list, sync and remove documents to answer from.",
    "tickets": "Import, list and export tickets.",
    "topics": "Add, list and remove the desk's own urgent topics.",
    "triage": "Judge messages from a file, storing and posting nothing.",
    "eval": "Measure judgement on labelled files.",
    "report": "Summarise a week of support.",
    "outbox": "List posts that Slack refused, and send them again.",
    "export": "Print all that is stored about one person.",
    "forget": "Erase one person, with a receipt.",
    "memory": "Rebuild Hindsight's memory from the cases.",
    "migrate": "Bring the database up to date.",
    "backup": "Save the embedded data to a file.",
    "restore": "Load a backup into a new home.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        command: click.Command = import_module(f"bot.commands.{name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=LazyGroup)
@click.version_option(package_name="tellonce")
def main() -> None:
    """A Slack support bot that remembers each customer."""
    from bot.logs import configure_logging

    configure_logging("warning")
