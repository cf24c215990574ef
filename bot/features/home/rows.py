"""The rows of App Home's lists."""

from bot.features.home.frame import Action
from bot.features.outside import DISPATCHES
from bot.features.reviews import REASONS, review_buttons
from bot.features.tickets import card, case_file
from bot.slack import blocks
from bot.slack.blocks import Block
from bot.slack.markup import label, mention, quote, snippet, when
from graph.desk.replying import state_of
from graph.language.catalogue import join, phrase
from kb.cases.dossiers import Dossier
from kb.cases.reviews import Review
from kb.cases.tickets import Ticket
from kb.messaging.dispatches import Dispatch
from kb.messaging.outbox import Post
from kb.messaging.replies import Reply


def ticket_row(dossier: Dossier, ticket: Ticket) -> list[Block]:
    facts = [
        f"From {case_file.customer(dossier)}, {when(ticket.opened_at)}",
        label(ticket.priority),
        snippet(label(dossier.case.category), 40),
        f"With {mention(ticket.assignee)}" if ticket.assignee else "*Unassigned*",
    ]
    text = f"{card.heading(ticket)}\n> {case_file.summary(dossier, 200)}\n{' · '.join(facts)}"
    return [
        blocks.section(text, blocks.button("Open card", Action.OPEN_TICKET, ticket.id)),
        blocks.actions(*card.main_buttons(ticket), *card.tuning_buttons(ticket)),
    ]


def review_row(review: Review, dossier: Dossier, draft: Reply) -> list[Block]:
    ticket = dossier.ticket_with(review.ticket_id)
    title = f"*{REASONS[review.reason]}* on {snippet(ticket.reference if ticket else '', 60)}"
    text = (
        f"{title}, from {case_file.customer(dossier)}, {when(review.opened_at)}\n"
        f"> {case_file.summary(dossier, 200)}\n*Draft reply*\n{quote(draft.text, 2000)}"
    )
    return [blocks.section(text), review_buttons(review, draft.version)]


def undelivered_row(post: Post, reference: str | None) -> list[Block]:
    place = mention(post.recipient) if post.recipient else f"<#{post.channel}>"
    about = f" about {snippet(reference, 60)}" if reference else ""
    text = f"{label(post.kind)} to {place}{about}: Slack said {snippet(post.error or '', 80)}"
    return [blocks.section(text, blocks.button("Send again", Action.SEND_AGAIN, post.id))]


def stuck_row(dispatch: Dispatch, reference: str) -> list[Block]:
    what = f"{DISPATCHES[dispatch.destination]} about {snippet(reference, 60)}"
    text = f"{what} keeps failing: {snippet(dispatch.error or '', 160)}"
    return [blocks.section(text, blocks.button("Send again", Action.SEND_AGAIN, dispatch.id))]


def own_case_row(dossier: Dossier) -> list[Block]:
    """The customer reads this: their own words, and what they were told."""
    ticket = dossier.ticket
    told = [entry for entry in dossier.story if entry.kind == "outcome"]
    ending = [entry for entry in told if ticket and entry.ticket_id == ticket.id][-1:]
    lines = [
        f"> {case_file.summary(dossier, 300)}",
        _state(dossier),
        *(snippet(entry.text, 500) for entry in ending if dossier.case.status == "closed"),
    ]
    reported = blocks.context(phrase("home-reported", when=when(dossier.case.opened_at)))
    return [blocks.section("\n".join(lines)), reported]


def _state(dossier: Dossier) -> str:
    case, ticket = dossier.case, dossier.ticket
    if case.joined_ticket:
        return phrase("state-joined", reference=case.joined_ticket, open=case.status != "closed")
    if ticket is None:
        so_far = "joined" if case.status == "joined" else "advised" if dossier.fixes else "heard"
        return phrase("home-no-ticket", state=case.outcome if case.status == "closed" else so_far)
    state = snippet(state_of(ticket))
    if ticket.status == "open" and ticket.assignee:
        return join(state, phrase("ticket-owner", owner=mention(ticket.assignee)))
    return state
