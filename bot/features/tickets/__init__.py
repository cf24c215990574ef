"""A ticket's buttons and dialogs, on its cards and in Home."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.features.tickets import card, dialogs
from bot.features.tickets.card import Action
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack.blocks import Block
from graph.desk import handling, replying, tracking
from graph.desk.access import RefusedError, require_staff, require_supervisor
from graph.desk.drafts import Vetting
from graph.desk.events import Prioritised
from graph.desk.lifecycle import Lifecycle
from kb.cases import categories
from kb.cases.tickets import Ticket
from kb.desk import roster
from kb.messaging import channels, replies
from kb.messaging.outbox import Kind

_REPLIES_OFFERED = 25
# A step that gives a dialog has it opened.
Step = Callable[[Lifecycle, Interaction], Awaitable[object]]


def register(app: Registry) -> None:
    app.posts[Kind.TICKET_CARD] = card.render
    for action, step in _CLICKS.items():
        app.click(action, partial(_handle, step), require_staff)
    for action, step in _SUBMISSIONS.items():
        app.submit(action, partial(_handle, step), require_staff)


async def _handle(step: Step, interaction: Interaction) -> None:
    bot, value = interaction.bot, interaction.value
    ticket_id = value[0] if isinstance(value, list) else value
    async with bot.db.transaction() as conn:
        life = await Lifecycle.of_ticket(conn, bot.office, ticket_id, interaction.user)
        dialog = await step(life, interaction)
    if isinstance(dialog, dict):
        await interaction.open(dialog)


def _ticket(life: Lifecycle) -> Ticket:
    assert life.ticket
    return life.ticket


async def _ask_owner(life: Lifecycle, click: Interaction) -> Block:
    team = click.bot.team
    members = await roster.members(life.conn, team.technicians, team.supervisors)
    return dialogs.reassign(life.require_open(), members)


async def _ask_priority(life: Lifecycle, _: Interaction) -> Block:
    return dialogs.priority(life.require_open())


async def _ask_category(life: Lifecycle, _: Interaction) -> Block:
    names = await categories.names(life.conn)
    return dialogs.category(_ticket(life), names, life.dossier.case.category)


async def _ask_note(life: Lifecycle, _: Interaction) -> Block:
    return dialogs.note(_ticket(life))


async def _ask_stage(life: Lifecycle, _: Interaction) -> Block:
    return dialogs.stage(life.require_open())


async def _ask_outcome(life: Lifecycle, _: Interaction) -> Block:
    channel, _thread = await replying.place_to_tell(life)
    known = await channels.get(life.conn, channel or "")
    return dialogs.close(life.require_open(), channel if known and known.audience != "dm" else None)


async def _ask_which_reply(life: Lifecycle, click: Interaction) -> Block:
    require_supervisor(click.bot.team, click.user)
    sent = await replies.released_in_case(life.conn, life.case.id, _REPLIES_OFFERED)
    if not sent:
        raise RefusedError("The bot has no reply standing on this ticket.")
    return dialogs.retract(_ticket(life), sent)


async def _set_category(life: Lifecycle, form: Interaction) -> None:
    names = await categories.names(life.conn)
    await handling.set_category(life, names[form.field("category")])


async def _close(life: Lifecycle, form: Interaction) -> None:
    await handling.close(life, form.field("outcome"), form.field("words"), form.field("note"))


async def _retract(life: Lifecycle, form: Interaction) -> None:
    await (await Vetting.begin(life.conn, life.office, form.field("reply"), form.user)).retract()


_CLICKS: dict[Action, Step] = {
    Action.TAKE: lambda life, click: handling.take(life, owner_seen=click.value[1]),
    Action.REOPEN: lambda life, _: handling.reopen(life),
    Action.HAND_BACK: lambda life, _: handling.hand_back(life),
    Action.TRACK: lambda life, _: tracking.send_to_tracker(life),
    Action.REASSIGN: _ask_owner,
    Action.PRIORITY: _ask_priority,
    Action.CATEGORY: _ask_category,
    Action.NOTE: _ask_note,
    Action.STAGE: _ask_stage,
    Action.CLOSE: _ask_outcome,
    Action.RETRACT: _ask_which_reply,
}
_SUBMISSIONS: dict[Action, Step] = {
    Action.REASSIGN: lambda life, form: handling.reassign(life, form.field("owner")),
    Action.PRIORITY: lambda life, form: life.apply(Prioritised(form.field("priority"))),
    Action.CATEGORY: _set_category,
    Action.NOTE: lambda life, form: handling.add_note(life, form.field("note")),
    Action.STAGE: lambda life, form: handling.set_stage(life, form.field("stage")),
    Action.CLOSE: _close,
    Action.RETRACT: _retract,
}
