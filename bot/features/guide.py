"""What each kind of person can do, as the help command and Home tell them."""

from bot.context import Bot
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Block
from bot.slack.manifest import HELP_COMMAND
from graph.language.catalogue import phrase

_FOR_STAFF = (
    "Work a ticket from its card: take it, add a note, set its stage, send a quote, ask for "
    "approval or close it.",
    "Write in a customer's thread to take it over. I keep quiet there until you hand it back.",
    "Use Home for the queue, and to find a ticket, log a call or visit, or declare an outage.",
    "Choose *Make this a case* in a message's menu, if I missed it.",
    "Type `{command} @name` to read a customer's history.",
)
_FOR_SUPERVISORS = (
    "Decide reviews, drafts and erasures, and reopen what was rated not good.",
    "Set the roster and each channel's mode in Home.",
    "Send me a document by direct message, and I'll answer from it.",
    "Choose *Retract this reply* in the menu of a reply that I should not have sent.",
)


def register(app: Registry) -> None:
    if app.bot.settings.history_command != HELP_COMMAND:  # which would answer `help` itself
        app.command(HELP_COMMAND, tell)


async def tell(command: Interaction) -> None:
    text = _words(command.bot, command.user)
    await command.ack(response_type="ephemeral", **blocks.message(text).payload())


def in_home(bot: Bot, viewer: str) -> Block:
    return blocks.section(_words(bot, viewer))


def _words(bot: Bot, viewer: str) -> str:
    command = bot.settings.history_command
    if bot.team.is_staff(viewer):
        told = [*_FOR_STAFF, *(_FOR_SUPERVISORS if bot.team.is_supervisor(viewer) else ())]
        lines = [line.format(command=command) for line in told]
    else:
        lines = phrase("guide-customer", command=command).splitlines()
    return "\n• ".join([f"*{phrase('guide-title')}*", *lines])
