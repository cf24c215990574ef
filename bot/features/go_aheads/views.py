"""A go-ahead as its decider sees it, and as staff do."""

from datetime import date, timedelta
from enum import StrEnum

from bot.slack import blocks
from bot.slack.blocks import Block, Message
from bot.slack.markup import mention, quote, snippet, when
from graph.hours import BusinessHours
from graph.language.catalogue import phrase
from kb.cases.dossiers import Dossier
from kb.cases.go_aheads import GoAhead, Kind
from kb.cases.tickets import Ticket

_NAMES: dict[Kind, str] = {"price": "quote", "approval": "request"}
_STATES = {
    "waiting": "sent by {asker}, and waiting for {decider}",
    "accepted": "accepted by {decider}, {when}",
    "declined": "declined by {decider}, {when}",
    "expired": "expired with no answer from {decider}",
    "withdrawn": "withdrawn, {when}",
}
_USUALLY_VALID = timedelta(days=14)
_WORK_CHARACTERS, _PRICE_CHARACTERS = 1000, 80
_ON_A_CARD = 3


class Action(StrEnum):
    QUOTE = "go_ahead_quote"
    REQUEST = "go_ahead_request"
    WITHDRAW = "go_ahead_withdraw"
    ACCEPT = "go_ahead_accept"
    DECLINE = "go_ahead_decline"


def choice(go_ahead: GoAhead, customer: str | None) -> list[Block]:
    """Under the terms: the buttons, or else how it ended."""
    whose = phrase(
        "go-ahead-for", asker=mention(go_ahead.asked_by), customer=mention(customer or "")
    )
    about = [blocks.context(whose)] if go_ahead.kind == "approval" else []
    if go_ahead.ended_at:
        who, at = _decider(go_ahead), when(go_ahead.ended_at)
        ending = phrase("go-ahead-ended", status=go_ahead.status, who=who, when=at)
        return [*about, blocks.context(ending)]
    buttons = blocks.actions(
        blocks.button(phrase("button-accept"), Action.ACCEPT, go_ahead.id, "primary"),
        blocks.button(phrase("button-decline"), Action.DECLINE, go_ahead.id),
    )
    return [*about, buttons, blocks.context(phrase("go-ahead-how"))]


def on_card(dossier: Dossier, ticket: Ticket, hours: BusinessHours) -> list[Block]:
    latest = [each for each in dossier.go_aheads if each.ticket_id == ticket.id][-_ON_A_CARD:]
    return [blocks.section(_summary(each, hours, 200)) for each in latest]


def card_buttons(dossier: Dossier, ticket: Ticket) -> list[Block]:
    if ticket.status == "closed":
        return []
    if waiting := dossier.waiting_go_ahead:
        label = f"Withdraw the {_NAMES[waiting.kind]}"
        return [blocks.button(label, Action.WITHDRAW, [ticket.id, waiting.id])]
    return [
        blocks.button("Send a quote", Action.QUOTE, ticket.id),
        blocks.button("Ask for approval", Action.REQUEST, ticket.id),
    ]


def news(go_ahead: GoAhead, ticket: Ticket, hours: BusinessHours) -> Message:
    summary = _summary(go_ahead, hours, _WORK_CHARACTERS)
    return blocks.message(f"{snippet(ticket.reference, 60)} · {summary}")


def quote_dialog(ticket: Ticket, today: date, channel: str | None) -> Block:
    """`channel` is where it will be posted, or None for the customer's DM."""
    where = f"in their thread in <#{channel}>" if channel else "by direct message"
    fields = [
        *_terms("Work", today, price_optional=False),
        blocks.context(f"The customer gets this {where}. The ticket waits for their answer."),
    ]
    return _form(ticket, "Send a quote", fields, Action.QUOTE)


def request_dialog(ticket: Ticket, today: date) -> Block:
    told = "They get these words, the ticket's number and the customer's name by direct message."
    fields = [
        blocks.form_field("approver", "Approver", blocks.person_picker(), told),
        *_terms("What is needed", today, price_optional=True),
        blocks.context("The ticket waits meanwhile. The customer hears only that, and the answer."),
    ]
    return _form(ticket, "Ask for approval", fields, Action.REQUEST)


def _terms(what: str, today: date, *, price_optional: bool) -> list[Block]:
    work = blocks.text_box() | {"max_length": _WORK_CHARACTERS}
    price = blocks.text_box(multiline=False) | {"max_length": _PRICE_CHARACTERS}
    hint = "With its currency. No payment is taken."
    return [
        blocks.form_field("work", what, work),
        blocks.form_field("price", "Price", price, hint, optional=price_optional),
        blocks.form_field("valid_until", "Valid until", blocks.day_picker(today + _USUALLY_VALID)),
    ]


def _form(ticket: Ticket, title: str, fields: list[Block], action: Action) -> Block:
    named = blocks.context(f"*{snippet(ticket.reference, 60)}*")
    return blocks.form(title, [named, *fields], "Send", action, ticket.id)


def _summary(go_ahead: GoAhead, hours: BusinessHours, characters: int) -> str:
    state = _STATES[go_ahead.status].format(
        asker=mention(go_ahead.asked_by),
        decider=_decider(go_ahead),
        when=when(go_ahead.ended_at or go_ahead.asked_at),
    )
    price = go_ahead.price and snippet(go_ahead.price, _PRICE_CHARACTERS)
    terms = " · ".join(filter(None, [price, f"Valid until {hours.date_of(go_ahead.expires_at)}"]))
    heading = f"*{_NAMES[go_ahead.kind].capitalize()}* {state}"
    return f"{heading}\n{quote(go_ahead.work, characters)}\n{terms}"


def _decider(go_ahead: GoAhead) -> str:
    return mention(go_ahead.decider) if go_ahead.decider else "someone since erased"
