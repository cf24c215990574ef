"""A ticket's card, and its dialogs."""

from enum import StrEnum

from bot.views import blocks, cases
from bot.views.blocks import Block, Message
from bot.views.cases import CaseFile
from bot.views.text import mention, snippet
from kb.tickets import Outcome, Ticket

OUTCOMES: dict[Outcome, str] = {
    "fixed": "Fixed",
    "no_fault": "No fault found",
    "declined": "Declined",
    "duplicate": "Duplicate",
    "not_a_case": "Not a case",
}


class Action(StrEnum):
    CLOSE = "ticket_close"


def ticket_card(file: CaseFile, supervisors: tuple[str, ...]) -> Message:
    ticket = file.ticket
    reference = snippet(ticket.reference, 60)
    state = f"Closed: {OUTCOMES[ticket.outcome].lower()}" if ticket.outcome else "Open"
    owners = [ticket.assignee] if ticket.assignee else supervisors
    whose = f"{'for' if ticket.assignee else 'unassigned:'} {' '.join(map(mention, owners))}"
    buttons = [blocks.button("Close", Action.CLOSE, ticket.id, "primary")]
    return Message(
        f"{reference} {whose}. {cases.summary(file.dossier)}",
        [
            blocks.section(f"*{reference}* · {state}"),
            *cases.story(file),
            *([blocks.actions(*buttons)] if ticket.status == "open" else []),
        ],
    )


def close_dialog(ticket: Ticket) -> Block:
    return blocks.form(
        f"Close {ticket.reference}",
        [
            blocks.form_field("outcome", "Outcome", blocks.select(OUTCOMES, "fixed")),
            blocks.form_field(
                "words",
                "What to tell the customer",
                blocks.text_box(),
                "Say what you did. It is posted in their thread, and remembered.",
                optional=True,
            ),
            blocks.form_field(
                "note", "Staff note", blocks.text_box(), "Only staff see this.", optional=True
            ),
        ],
        "Close ticket",
        Action.CLOSE,
        ticket.id,
    )
