"""A ticket's card."""

from datetime import datetime
from enum import StrEnum

from bot.context import Bot
from bot.features import transcripts
from bot.features.go_aheads import views as go_aheads
from bot.features.promises import views as promises
from bot.features.tickets import case_file
from bot.features.tickets.case_file import CaseFile, load_case_file
from bot.slack import blocks
from bot.slack.blocks import Block, Message, Rendered, Unsaid
from bot.slack.markup import escape, label, mention, snippet, when
from kb.cases.tickets import Event, Outcome, Stage, Ticket
from kb.messaging.outbox import Post


async def render(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        file = await load_case_file(conn, bot, post.ref or 0)
    return ticket_card(file, bot.team.supervisors) if file else Unsaid.BLANK


OUTCOMES: dict[Outcome, str] = {
    "fixed": "Fixed",
    "no_fault": "No fault found",
    "declined": "Declined",
    "duplicate": "Duplicate",
    "not_a_case": "Not a case",
    "withdrawn": "Withdrawn",
}
STAGES: dict[Stage, str] = {
    "waiting_device": "Waiting for the device",
    "waiting_parts": "Waiting for parts",
    "waiting_customer": "Waiting for the customer",
    "ready": "Ready to collect",
}
_STAGES_OF_GO_AHEADS: dict[Stage, str] = {
    "waiting_acceptance": "Waiting for an answer to the quote",
    "waiting_approval": "Waiting for approval",
}

_DETAILS: dict[str, str] = {
    key: name.lower()
    for key, name in [*OUTCOMES.items(), *STAGES.items(), *_STAGES_OF_GO_AHEADS.items()]
}
_DEEDS = {
    "priority": "set the priority to {}",
    "raised": "raised the priority to {}, for what the customer wrote",
    "category": "set the category to {}",
    "stage": "set the stage to {}",
    "closed": "closed it: {}",
    "go_ahead_asked": "asked for a go-ahead",
    "go_ahead_chased": "chased the go-ahead",
    "go_ahead_ended": "recorded the go-ahead as {}",
    "rated_good": "recorded the customer's rating: good",
    "rated_bad": "recorded the customer's rating: not good",
    "promised": "made a promise",
    "promise": "marked a promise as {}",
    "note": "added a note",
    "opened": "opened it",
    "reopened": "reopened it",
    "escalated": "escalated it",
    "logged": "logged it",
    "tracked": "sent it to Jira",
    "wrote": "wrote in the thread",
    "asked": "passed on a question that awaits an answer",
    "unlinked": "moved the last report to the case that it was about",
    "handed_back": "handed the thread back to the bot",
    "approved": "approved the review",
    "rejected": "rejected the review",
    "edited_draft": "edited the draft",
    "draft_approved": "approved a reply",
    "draft_rejected": "rejected a reply",
    "retracted": "retracted a reply",
}
_BARE_DEEDS = {"stage": "cleared the stage", "closed": "closed it"}
_EVENTS_SHOWN = 5
_NOTES_SHOWN = 15


class Action(StrEnum):
    """Each is a button, and the dialog that it opens if it has one."""

    TAKE = "ticket_take"
    REASSIGN = "ticket_reassign"
    PRIORITY = "ticket_priority"
    CATEGORY = "ticket_category"
    NOTE = "ticket_note"
    STAGE = "ticket_stage"
    CLOSE = "ticket_close"
    REOPEN = "ticket_reopen"
    HAND_BACK = "ticket_hand_back"
    RETRACT = "ticket_retract"
    TRACK = "ticket_track"


def ticket_card(file: CaseFile, supervisors: tuple[str, ...]) -> Message:
    ticket = file.ticket
    owners = [ticket.assignee] if ticket.assignee else supervisors
    whose = f"{'for' if ticket.assignee else 'unassigned:'} {' '.join(map(mention, owners))}"
    deeds = [_deed(event) for event in file.events[-_EVENTS_SHOWN:]]
    if file.taken_by:
        deeds.append(f"The bot is quiet in the thread, since {mention(file.taken_by)} wrote there.")
    return Message(
        f"{snippet(ticket.reference, 60)} {whose}. {case_file.headline(file)}",
        [
            blocks.section(heading(ticket)),
            *case_file.story(file),
            *go_aheads.on_card(file.dossier, ticket, file.hours),
            *case_file.replacement_advice(file),
            *promises.on_card([file.dossier, *file.joined], ticket, file.hours),
            *([blocks.context("\n".join(deeds))] if deeds else []),
            blocks.actions(
                *main_buttons(ticket),
                *go_aheads.card_buttons(file.dossier, ticket),
                *_tracker_buttons(file),
            ),
            blocks.actions(
                *tuning_buttons(ticket),
                *promises.add_button(ticket),
                *_thread_buttons(file),
                *transcripts.buttons(file.dossier),
            ),
        ],
    )


def staff_notes(file: CaseFile) -> list[Block]:
    """In full, the latest first. A card has room for only the start of the last few."""
    notes = [entry for entry in reversed(file.dossier.entries) if entry.kind == "note"]
    shown = [
        block
        for note in notes[:_NOTES_SHOWN]
        for block in (
            blocks.context(_byline(note.at, note.author)),
            *blocks.sections(escape(note.text)),
        )
    ]
    return [blocks.header("Staff notes"), *shown] if shown else []


def heading(ticket: Ticket) -> str:
    if ticket.status == "open":
        state = f"Open: {_DETAILS[ticket.stage]}" if ticket.stage else "Open"
    else:
        state = f"Closed: {_DETAILS[ticket.outcome]}" if ticket.outcome else "Closed"
    return f"*{snippet(ticket.reference, 60)}* · {state}"


def take_button(ticket: Ticket) -> Block:
    """It names the owner that was shown, so that of two who click at once the first gets it."""
    style = None if ticket.assignee else "primary"
    return blocks.button("Take", Action.TAKE, [ticket.id, ticket.assignee], style)


def main_buttons(ticket: Ticket) -> list[Block]:
    note = blocks.button("Add note", Action.NOTE, ticket.id)
    if ticket.status == "closed":
        reopen = blocks.button("Reopen", Action.REOPEN, ticket.id)
        return [note] if ticket.import_key else [reopen, note]
    return [
        take_button(ticket),
        blocks.button("Reassign", Action.REASSIGN, ticket.id),
        note,
        blocks.button("Set stage", Action.STAGE, ticket.id),
        blocks.button("Close", Action.CLOSE, ticket.id, "primary" if ticket.assignee else None),
    ]


def tuning_buttons(ticket: Ticket) -> list[Block]:
    priority = blocks.button("Change priority", Action.PRIORITY, ticket.id)
    category = blocks.button("Change category", Action.CATEGORY, ticket.id)
    return [priority, category] if ticket.status == "open" else [category]


def _tracker_buttons(file: CaseFile) -> list[Block]:
    may_go = file.has_tracker and not file.issue and file.ticket.status == "open"
    return [blocks.button("Send to Jira", Action.TRACK, file.ticket.id)] if may_go else []


def _thread_buttons(file: CaseFile) -> list[Block]:
    hand_back = blocks.button("Hand back to the bot", Action.HAND_BACK, file.ticket.id)
    retract = blocks.button("Retract a reply", Action.RETRACT, file.ticket.id)
    return [hand_back, retract] if file.taken_by else [retract]


def _deed(event: Event) -> str:
    detail = event.detail or ""
    if event.action == "assigned":
        deed = "took it" if detail == event.actor else f"gave it to {mention(detail)}"
    elif event.action in _BARE_DEEDS and not detail:
        deed = _BARE_DEEDS[event.action]
    else:
        named = _DETAILS.get(detail) or snippet(label(detail).lower(), 60)
        deed = _DEEDS.get(event.action, label(event.action).lower()).format(named)
    return f"{_byline(event.at, event.actor)} {deed}"


def _byline(at: datetime, who: str | None) -> str:
    return f"{when(at)} · {mention(who) if who else 'Tellonce'}"
