"""The dialogs that correct or erase a history, and the card that asks a supervisor."""

from dataclasses import dataclass
from enum import StrEnum

from bot.features.corrections.receipts import receipt_lines
from bot.slack import blocks
from bot.slack.blocks import Block, Message
from bot.slack.markup import mention, quote, snippet, when
from graph.language.catalogue import phrase
from graph.privacy.corrections import Target, protection
from graph.privacy.erasure import Receipt
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.privacy.change_requests import Change, ChangeRequest, EntryChange

_CASES_ON_A_CARD = 10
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
    words = target.entry.text
    body = [blocks.section(quote(words)), blocks.context(phrase("change-effect", change=change))]
    if change == "correct":
        body.append(blocks.form_field("text", phrase("change-wording"), blocks.text_box(words)))
    if asks:
        body.append(blocks.context(phrase("change-protected", why=protection(target.dossier))))
    title, submit = phrase("change-name", change=change), phrase("change-submit", asks=asks)
    return blocks.form(title, body, submit, Action.CHANGE, value)


def erase_dialog(user_id: str, by: str, value: object) -> Block:
    final = f"*{phrase('erasure-final')}*"
    if by == user_id:
        text = f"{phrase('erasure-effect')} {final}\n\n{phrase('erasure-exceptions')}"
    else:
        text = (
            f"This erases all that is stored about {mention(user_id)}: every case, ticket and "
            f"review, open ones too. My messages about them are blanked. {final}"
        )
    title, submit = phrase("erasure-title"), phrase("button-erase")
    return blocks.form(title, [blocks.section(text)], submit, Action.ERASE, value)


def receipt_message(
    receipt: Receipt, *, memory_gone: bool, title: str = "receipt-title"
) -> Message:
    lines = receipt_lines(receipt, memory_gone=memory_gone)
    return blocks.message("\n".join([f"*{phrase(title)}*", *lines]))


def request_card(petition: Petition, supervisors: tuple[str, ...]) -> Message:
    request = petition.request
    title = f"{mention(request.user_id)} asked {_ASKS[request.change]}"
    if request.status != "pending":
        text = f"{title}. {_verdict(request)}"
        return blocks.message(text)
    text = f"{title}. This needs a decision: {mention(*supervisors)}"
    buttons = blocks.verdict_buttons(Action.APPROVE, Action.REJECT, request.id)
    return blocks.message(text, *_particulars(petition), buttons)


def _particulars(petition: Petition) -> list[Block]:
    request, entry = petition.request, petition.entry
    listed = [_case(each) for each in petition.dossiers[-_CASES_ON_A_CARD:]]
    if more := len(petition.dossiers) - len(listed):
        listed.append(f"and {more:,} more")
    erases = "Approve erases these and all else about them, but no later case. It cannot be undone."
    parts = [
        f"*It says*\n{quote(entry.text)}" if entry else None,
        f"*It should say*\n{quote(request.text, 2800)}" if request.text else None,
        "\n• ".join(["*This touches*", *listed]) if listed else None,
        erases if request.change == "erase" else None,
    ]
    return [blocks.section(part) for part in parts if part]


def _case(dossier: Dossier) -> str:
    name = snippet(dossier.ticket.reference, 40) if dossier.ticket else "A case with no ticket"
    return f"{name}: {phrase('protection', why=protection(dossier))}"


def _verdict(request: ChangeRequest) -> str:
    if request.decided_by is None or request.decided_at is None:
        if request.change == "erase":
            return "A later request has replaced this one."
        return "That line has since been changed or removed."
    verdict = request.status.capitalize()
    return f"{verdict} by {mention(request.decided_by)}, {when(request.decided_at)}"
