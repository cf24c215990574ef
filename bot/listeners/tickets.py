"""A ticket's buttons and dialogs, on its cards and in Home."""

from collections.abc import Awaitable, Callable
from functools import partial

from slack_bolt.async_app import AsyncApp

from bot.context import Bot
from bot.listeners.desk import at_the_desk
from bot.listeners.interaction import Interaction, on_click, on_submit
from bot.views import ticket_dialogs as dialogs
from bot.views.blocks import Block
from bot.views.tickets import Action
from graph.desk import drafts, telling
from graph.desk.access import RefusedError, require_supervisor
from graph.desk.handling import Handling
from kb import categories, replies, roster

_REPLIES_OFFERED = 25

# What a step returns is a dialog to open.
Step = Callable[[Handling, Interaction], Awaitable[Block | None]]


def register(app: AsyncApp, bot: Bot) -> None:
    for action, step in _CLICKS.items():
        on_click(app, bot, action, at_the_desk(partial(_handle, step)))
    for action, step in _SUBMISSIONS.items():
        on_submit(app, bot, action, at_the_desk(partial(_handle, step)))


async def _handle(step: Step, interaction: Interaction) -> None:
    bot, value = interaction.bot, interaction.value
    ticket_id = value[0] if isinstance(value, list) else value
    async with bot.db.transaction() as conn:
        handling = await Handling.begin(conn, bot.office, ticket_id, interaction.user)
        dialog = await step(handling, interaction)
    if dialog:
        await interaction.open(dialog)


async def _ask_owner(handling: Handling, click: Interaction) -> Block:
    handling.require_open()
    team = click.bot.team
    members = await roster.members(handling.conn, team.technicians, team.supervisors)
    return dialogs.reassign(handling.ticket, members)


async def _ask_priority(handling: Handling, _: Interaction) -> Block:
    handling.require_open()
    return dialogs.priority(handling.ticket)


async def _ask_category(handling: Handling, _: Interaction) -> Block:
    names = await categories.names(handling.conn)
    return dialogs.category(handling.ticket, names, handling.dossier.case.category)


async def _ask_note(handling: Handling, _: Interaction) -> Block:
    return dialogs.note(handling.ticket)


async def _ask_stage(handling: Handling, _: Interaction) -> Block:
    handling.require_open()
    return dialogs.stage(handling.ticket)


async def _ask_outcome(handling: Handling, _: Interaction) -> Block:
    handling.require_open()
    channel, _thread = await telling.place_to_tell(handling.conn, handling.dossier)
    return dialogs.close(handling.ticket, channel)


async def _ask_which_reply(handling: Handling, click: Interaction) -> Block:
    require_supervisor(click.bot.team, click.user)
    sent = await replies.released_in_case(handling.conn, handling.ticket.case_id, _REPLIES_OFFERED)
    if not sent:
        raise RefusedError("The bot has no reply standing on this ticket.")
    return dialogs.retract(handling.ticket, sent)


async def _set_category(handling: Handling, form: Interaction) -> None:
    names = await categories.names(handling.conn)
    await handling.set_category(names[form.field("category")])


async def _close(handling: Handling, form: Interaction) -> None:
    await handling.close(form.field("outcome"), form.field("words"), form.field("note"))


async def _retract(handling: Handling, form: Interaction) -> None:
    await drafts.retract(handling.conn, handling.office, form.field("reply"), form.user)


_CLICKS: dict[Action, Step] = {
    Action.TAKE: lambda handling, click: handling.take(owner_seen=click.value[1]),
    Action.REOPEN: lambda handling, _: handling.reopen(),
    Action.HAND_BACK: lambda handling, _: handling.hand_back(),
    Action.REASSIGN: _ask_owner,
    Action.PRIORITY: _ask_priority,
    Action.CATEGORY: _ask_category,
    Action.NOTE: _ask_note,
    Action.STAGE: _ask_stage,
    Action.CLOSE: _ask_outcome,
    Action.RETRACT: _ask_which_reply,
}
_SUBMISSIONS: dict[Action, Step] = {
    Action.REASSIGN: lambda handling, form: handling.reassign(form.field("owner")),
    Action.PRIORITY: lambda handling, form: handling.set_priority(form.field("priority")),
    Action.CATEGORY: _set_category,
    Action.NOTE: lambda handling, form: handling.add_note(form.field("note")),
    Action.STAGE: lambda handling, form: handling.set_stage(form.field("stage")),
    Action.CLOSE: _close,
    Action.RETRACT: _retract,
}
