"""The dialogs that correct or erase a history, and the card that asks a supervisor."""

from dataclasses import dataclass
from enum import StrEnum

from bot.features.corrections.receipts import receipt_lines
from bot.slack import blocks
from bot.slack.blocks import Block, Message
from bot.slack.markup import mention, quote, snippet, when
from graph.privacy.corrections import Target, protection
from graph.privacy.erasure import Receipt
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.privacy.change_requests import Change, ChangeRequest, EntryChange

_CASES_ON_A_CARD = 10
_TITLES = {"correct": "Correct this", "wrong": "Mark as wrong", "forget": "Forget this"}
_EFFECTS = {
    "correct": "Your words replace these, and I may repeat them wherever these were said.",
    "wrong": "It stays in the history, marked wrong. I won't repeat it or count it again.",
    "forget": "It is deleted for good, and taken out of my messages that repeated it.",
}
_ASKS: dict[Change, str] = {
    "correct": "to correct a line of their history",
    "wrong": "to mark a line of their history as wrong",
    "forget": "to have a line of their history forgotten",
    "erase": "to be erased",
}


class Action(StrEnum):
    CHANGE = "correction_submit"
    ERASE = "erasure_confirm"
    APPROVE = "change_approve"
    REJECT = "change_reject"


@dataclass(frozen=True)
class Petition:
    """A request, with the cases and the entry that it is about."""

    request: ChangeRequest
    dossiers: list[Dossier]
    entry: Entry | None


def change_dialog(target: Target, change: EntryChange, by: str, value: object) -> Block:
    asks = target.needs_approval(change, by)
    body = [blocks.section(quote(target.entry.text)), blocks.context(_EFFECTS[change])]
    if change == "correct":
        body.append(blocks.form_field("text", "It should say", blocks.text_box(target.entry.text)))
    if asks:
        why = protection(target.dossier) or "what our team recorded"
        body.append(blocks.context(f"This is part of {why}, so a supervisor has to agree first."))
    submit = "Ask a supervisor" if asks else "Confirm"
    return blocks.form(_TITLES[change], body, submit, Action.CHANGE, value)


def erase_dialog(user_id: str, by: str, value: object) -> Block:
    if by == user_id:
        text = (
            "This erases all that I remember about you, and blanks my messages about it. "
            "*It cannot be undone.*\n\nOpen tickets, repair records and legal or safety cases go "
            "only once a supervisor agrees. If they don't, I'll tell you."
        )
    else:
        text = (
            f"This erases all that is stored about {mention(user_id)}: every case, ticket and "
            "review, open ones too. My messages about them are blanked. *It cannot be undone.*"
        )
    return blocks.form("Erase for good?", [blocks.section(text)], "Erase", Action.ERASE, value)


def receipt_message(receipt: Receipt, *, memory_gone: bool) -> Message:
    text = "\n".join(["*Receipt*", *receipt_lines(receipt, memory_gone=memory_gone)])
    return Message(text, [blocks.section(text)])


def request_card(petition: Petition, supervisors: tuple[str, ...]) -> Message:
    request = petition.request
    title = f"{mention(request.user_id)} asked {_ASKS[request.change]}"
    if request.status != "pending":
        text = f"{title}. {_verdict(request)}"
        return Message(text, [blocks.section(text)])
    text = f"{title}. This needs a decision: {' '.join(map(mention, supervisors))}"
    buttons = blocks.actions(
        blocks.button("Approve", Action.APPROVE, request.id, "primary"),
        blocks.button("Reject", Action.REJECT, request.id, "danger"),
    )
    return Message(text, [blocks.section(text), *_particulars(petition), buttons])


def _particulars(petition: Petition) -> list[Block]:
    request, entry = petition.request, petition.entry
    listed = [_case(each) for each in petition.dossiers[-_CASES_ON_A_CARD:]]
    if more := len(petition.dossiers) - len(listed):
        listed.append(f"and {more:,} more")
    erases = "Approve erases these, and all else that is stored about them. It cannot be undone."
    parts = [
        f"*It says*\n{quote(entry.text)}" if entry else None,
        f"*It should say*\n{quote(request.text, 2800)}" if request.text else None,
        "\n• ".join(["*This touches*", *listed]) if listed else None,
        erases if request.change == "erase" else None,
    ]
    return [blocks.section(part) for part in parts if part]


def _case(dossier: Dossier) -> str:
    name = snippet(dossier.ticket.reference, 40) if dossier.ticket else "A case with no ticket"
    return f"{name}: {protection(dossier) or 'what our team recorded'}"


def _verdict(request: ChangeRequest) -> str:
    if request.decided_by is None or request.decided_at is None:
        return "That line has since been changed or removed."
    verdict = request.status.capitalize()
    return f"{verdict} by {mention(request.decided_by)}, {when(request.decided_at)}"
