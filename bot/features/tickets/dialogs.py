"""The dialogs behind a ticket's buttons. Each names its ticket, which Home has many of."""

from collections.abc import Sequence

from bot.features.tickets.card import OUTCOMES, STAGES, Action
from bot.slack import blocks
from bot.slack.blocks import Block
from bot.slack.markup import label, mention, snippet
from graph.priorities import PRIORITIES
from kb.cases.tickets import Ticket
from kb.desk.roster import Member
from kb.messaging.replies import Reply
from kb.text import excerpt

_MEMBERS_SHOWN = 20


def priority_field(initial: str) -> Block:
    choices = {priority: label(priority) for priority in reversed(PRIORITIES)}
    return blocks.form_field("priority", "Priority", blocks.select(choices, initial))


def category_field(names: Sequence[str], initial: str, hint: str | None = None) -> Block:
    """A choice comes back as its place in `names`, since a name can outgrow an option's value."""
    chosen = names.index(initial) if initial in names else None
    choices = blocks.select(dict(enumerate(map(label, names))), chosen)
    return blocks.form_field("category", "Category", choices, hint)


def reassign(ticket: Ticket, members: Sequence[Member]) -> Block:
    owner = blocks.form_field("owner", "New owner", blocks.person_picker(), "They are told.")
    loads = " · ".join(
        f"{mention(each.user_id)} {'is away' if each.away else f'has {each.open_tickets} open'}"
        for each in members[:_MEMBERS_SHOWN]
    )
    fields = [owner, blocks.context(loads)] if loads else [owner]
    return _form(ticket, "Reassign", fields, "Reassign", Action.REASSIGN)


def priority(ticket: Ticket) -> Block:
    fields = [priority_field(ticket.priority)]
    return _form(ticket, "Change priority", fields, "Save", Action.PRIORITY)


def category(ticket: Ticket, names: Sequence[str], current: str) -> Block:
    fields = [category_field(names, current, "The bot learns from your choice.")]
    return _form(ticket, "Change category", fields, "Save", Action.CATEGORY)


def note(ticket: Ticket) -> Block:
    field = blocks.form_field("note", "Staff note", blocks.text_box(), "Only staff see this.")
    return _form(ticket, "Add note", [field], "Add note", Action.NOTE)


def stage(ticket: Ticket) -> Block:
    choices = blocks.select({**STAGES, None: "No stage"}, ticket.stage)
    hint = "The customer is told of a new stage. Clearing it tells them nothing."
    field = blocks.form_field("stage", "Stage", choices, hint)
    return _form(ticket, "Set stage", [field], "Save", Action.STAGE)


def close(ticket: Ticket, channel: str | None) -> Block:
    """`channel` is where the words will be posted, or None for the customer's DM."""
    where = (
        f"posted in their thread in <#{channel}>" if channel else "sent to them by direct message"
    )
    fields = [
        blocks.form_field("outcome", "Outcome", blocks.select(OUTCOMES, "fixed")),
        blocks.form_field(
            "words",
            "What to tell the customer",
            blocks.text_box(),
            "Say what you did. It is remembered.",
            optional=True,
        ),
        blocks.context(f"These words are {where}."),
        blocks.form_field(
            "note", "Staff note", blocks.text_box(), "Only staff see this.", optional=True
        ),
    ]
    return _form(ticket, "Close ticket", fields, "Close ticket", Action.CLOSE)


def retract(ticket: Ticket, sent: Sequence[Reply]) -> Block:
    """`sent` has the latest first."""
    choices = blocks.select({reply.id: excerpt(reply.text, 75) for reply in sent}, sent[0].id)
    hint = "It is deleted from Slack. The customer may have read it already."
    field = blocks.form_field("reply", "Reply", choices, hint)
    return _form(ticket, "Retract a reply", [field], "Retract", Action.RETRACT)


def _form(ticket: Ticket, title: str, fields: list[Block], submit: str, action: Action) -> Block:
    named = blocks.context(f"*{snippet(ticket.reference, 60)}*")
    return blocks.form(title, [named, *fields], submit, action, ticket.id)
