"""The rows of App Home's lists."""

from bot.views import blocks, cases, tickets
from bot.views.blocks import Block
from bot.views.home import Action
from bot.views.reviews import REASONS, review_buttons
from bot.views.text import label, mention, quote, snippet, when
from graph import wording
from graph.nodes.recall import known_ticket
from kb.dossiers import Dossier
from kb.outbox import Post
from kb.replies import Reply
from kb.reviews import Review
from kb.tickets import Ticket

_WITHOUT_A_TICKET = {
    "confirmed": "Solved: the fix worked.",
    "unconfirmed": "Closed, as we didn't hear whether the fix worked.",
    "withdrawn": "Closed.",
}


def ticket_row(dossier: Dossier, ticket: Ticket) -> list[Block]:
    facts = [
        f"From {_customer(dossier)}, {when(ticket.opened_at)}",
        label(ticket.priority),
        snippet(label(dossier.case.category), 40),
        f"With {mention(ticket.assignee)}" if ticket.assignee else "*Unassigned*",
    ]
    text = f"{tickets.heading(ticket)}\n> {cases.summary(dossier, 200)}\n{' · '.join(facts)}"
    return [
        blocks.section(text, blocks.button("Open card", Action.OPEN_TICKET, ticket.id)),
        blocks.actions(*tickets.main_buttons(ticket), *tickets.tuning_buttons(ticket)),
    ]


def review_row(review: Review, dossier: Dossier, draft: Reply) -> list[Block]:
    ticket = dossier.ticket_with(review.ticket_id)
    title = f"*{REASONS[review.reason]}* on {snippet(ticket.reference if ticket else '', 60)}"
    text = (
        f"{title}, from {_customer(dossier)}, {when(review.opened_at)}\n"
        f"> {cases.summary(dossier, 200)}\n*Draft reply*\n{quote(draft.text, 2000)}"
    )
    return [blocks.section(text), review_buttons(review, draft.version)]


def undelivered_row(post: Post, reference: str | None) -> list[Block]:
    place = mention(post.recipient) if post.recipient else f"<#{post.channel}>"
    about = f" about {snippet(reference, 60)}" if reference else ""
    text = f"{label(post.kind)} to {place}{about}: Slack said {snippet(post.error or '', 80)}"
    return [blocks.section(text, blocks.button("Send again", Action.SEND_AGAIN, post.id))]


def own_case_row(dossier: Dossier) -> list[Block]:
    """The customer reads this: their own words, and what they were told."""
    ticket = dossier.ticket
    told = [entry for entry in dossier.story if entry.kind == "outcome"]
    ending = [entry for entry in told if ticket and entry.ticket_id == ticket.id][-1:]
    lines = [
        f"> {cases.summary(dossier, 300)}",
        _state(dossier),
        *(snippet(entry.text, 500) for entry in ending if dossier.case.status == "closed"),
    ]
    reported = blocks.context(f"Reported {when(dossier.case.opened_at)}")
    return [blocks.section("\n".join(lines)), reported]


def _state(dossier: Dossier) -> str:
    case, ticket = dossier.case, dossier.ticket
    if ticket is None and case.status == "closed":
        return _WITHOUT_A_TICKET[case.outcome or "withdrawn"]
    if ticket is None:
        return "We've suggested a fix. Did it work?" if dossier.fixes else "We have your message."
    state = snippet(wording.ticket_state(known_ticket(ticket)))
    if ticket.status == "open" and ticket.assignee:
        return f"{state} {mention(ticket.assignee)} is looking after it."
    return state


def _customer(dossier: Dossier) -> str:
    return mention(dossier.user_id) if dossier.user_id else "someone not on Slack"
