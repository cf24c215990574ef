"""A promise as staff see it."""

from collections.abc import Sequence
from enum import StrEnum

from bot.slack import blocks
from bot.slack.blocks import Block, Message
from bot.slack.markup import addressed, link, mention, quote, snippet
from graph.desk.promises.keeping import Occasion, due_in_words
from graph.hours import BusinessHours
from graph.language.deadlines import without_deadline
from kb.cases.dossiers import Dossier
from kb.cases.promises import Promise, State
from kb.cases.tickets import Ticket

GONE = "This is no longer on record as a promise."

_HEADLINES: dict[Occasion, str] = {
    "noted": "I've noted a promise by {who} to {whom}, due by *{when}*:",
    "reminder": "Reminder: the promise by {who} to {whom} is due by *{when}*:",
    "missed": "*A promise was missed.* {who} made it to {whom}, and it was due by {when}:",
}
_ENDINGS: dict[State, str] = {
    "kept": "Kept.",
    "missed": "Missed, and since dealt with.",
    "moved": "It has a new date.",
    "dropped": "No longer needed.",
}
_OWED_ON_A_CARD = 5
_ENDED_ON_A_CARD = 3


class Action(StrEnum):
    ADD = "promise_add"
    CHANGE = "promise_change"
    DONE = "promise_done"
    DISMISS = "promise_dismiss"
    TELL = "promise_tell"


def message(
    why: Occasion,
    promise: Promise,
    dossier: Dossier,
    hours: BusinessHours,
    thread: str | None,
    calling: Sequence[str],
) -> Message:
    """`calling` are those to notify, where it is not a DM."""
    headline = _HEADLINES[why].format(
        who=mention(promise.promiser),
        whom=_whom(promise, dossier),
        when=due_in_words(promise, hours),
    )
    text = f"{addressed(calling, headline)}\n{quote(promise.text, 600)}"
    notes = [
        None if promise.is_owed else _ENDINGS[promise.state],
        link(thread, "Open the thread") if thread else None,
    ]
    below = [blocks.context(" · ".join(filter(None, notes)))] if any(notes) else []
    return blocks.message(text, *below, *([_buttons(promise)] if promise.is_owed else []))


def on_card(dossiers: Sequence[Dossier], ticket: Ticket, hours: BusinessHours) -> list[Block]:
    made = [
        each
        for dossier in dossiers
        for each in dossier.promises
        if dossier.reference_of(dossier.entry_of(each)) == ticket.reference
    ]
    owed = sorted((each for each in made if each.is_owed), key=lambda each: each.due)
    ended = [
        f"{_line(each, hours)} {_ENDINGS[each.state]}"
        for each in made
        if not each.is_owed and each.state != "moved"
    ]
    return [
        *([blocks.context("\n".join(ended[-_ENDED_ON_A_CARD:]))] if ended else []),
        *(
            block
            for each in owed[:_OWED_ON_A_CARD]
            for block in (blocks.section(_line(each, hours)), _buttons(each))
        ),
    ]


def add_button(ticket: Ticket) -> list[Block]:
    return [] if ticket.import_key else [blocks.button("Add a promise", Action.ADD, ticket.id)]


def summary(promise: Promise, dossier: Dossier, hours: BusinessHours) -> str:
    return f"{_line(promise, hours, 100)} To {_whom(promise, dossier)}."


def row(promise: Promise, dossier: Dossier, hours: BusinessHours) -> list[Block]:
    return [blocks.section(summary(promise, dossier, hours)), _buttons(promise)]


def add_dialog(ticket_id: int, hours: BusinessHours) -> Block:
    return blocks.form("Add a promise", _fields(None, None, hours), "Add", Action.ADD, ticket_id)


def change_dialog(promise: Promise, hours: BusinessHours) -> Block:
    fields = _fields(without_deadline(promise.text), due_in_words(promise, hours), hours)
    return blocks.form("Change the promise", fields, "Save", Action.CHANGE, promise.id)


def _fields(what: str | None, when: str | None, hours: BusinessHours) -> list[Block]:
    heard = "The customer hears these words and the date if they ask for news."
    examples = f"Such as Friday, tomorrow 3pm or in 2 hours. Times are in {hours.zone.key}."
    return [
        blocks.form_field("what", "What is promised", blocks.text_box(what), heard),
        blocks.form_field("when", "By when", blocks.text_box(when, multiline=False), examples),
    ]


def _buttons(promise: Promise) -> Block:
    tell = blocks.button("Tell the customer", Action.TELL, promise.id, "primary")
    return blocks.actions(
        *([] if promise.told else [tell]),
        blocks.button("Done", Action.DONE, promise.id),
        blocks.button("Change", Action.CHANGE, promise.id),
        blocks.button("Not a promise", Action.DISMISS, promise.id),
    )


def _line(promise: Promise, hours: BusinessHours, limit: int = 300) -> str:
    label = "Overdue promise" if promise.is_owed and promise.state == "missed" else "Promise"
    heading = f"*{label}* by {mention(promise.promiser)}, due {due_in_words(promise, hours)}"
    return f"{heading}: “{snippet(promise.text, limit)}”"


def _whom(promise: Promise, dossier: Dossier) -> str:
    reference = dossier.reference_of(dossier.entry_of(promise))
    customer = mention(dossier.user_id) if dossier.user_id else "a customer"
    return f"{customer} ({snippet(reference, 60)})" if reference else customer
