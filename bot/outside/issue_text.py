"""The words of an issue and of its comments. Staff notes are never among them."""

from bot.context import Bot
from bot.outside.tracker import FOR_CUSTOMER, NewIssue
from graph.desk import tracking
from graph.language.catalogue import phrase
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.cases.tickets import Ticket
from kb.desk.issue_links import Link
from kb.text import excerpt

_TITLE_CHARACTERS = 120
_EARLIER_LINES = 6
_EARLIER_CHARACTERS = 400


async def new_issue(bot: Bot, link: Link, dossier: Dossier, ticket: Ticket) -> NewIssue:
    """It holds the ticket's first message, and the others follow as comments."""
    case, said = dossier.case, tracking.said_under(dossier, ticket)
    facts = {
        "Ticket": ticket.reference,
        "Customer": dossier.user_id and await _named(bot, dossier.user_id),
        "Device": dossier.device.name if dossier.device else case.product,
        "Category": case.category,
        "Priority": ticket.priority,
    }
    earlier = [each for each in dossier.story if each not in said][-_EARLIER_LINES:]
    parts = [
        *(each.text for each in said[:1]),
        "\n".join(f"{name}: {value}" for name, value in facts.items() if value),
        "\n".join(_earlier_line(dossier, each) for each in earlier),
        f"Begin a comment with {FOR_CUSTOMER} to send it to the customer in Slack.",
    ]
    problem = dossier.problem.text if dossier.problem else phrase("words-removed")
    return NewIssue(
        mark=tracking.mark_of(link.token),
        reference=ticket.reference,
        title=excerpt(problem, _TITLE_CHARACTERS),
        text="\n\n".join(filter(None, parts)),
        priority=ticket.priority,
        thread_url=bot.identity.link_for_staff(case.channel, case.thread_ts),
    )


def messages(dossier: Dossier, ticket: Ticket) -> dict[str, str]:
    """A comment for each of the customer's messages, by its mark. An edit gives it a new one."""
    return dict(
        _marked("The customer wrote", each.text, each.id)
        for each in tracking.said_under(dossier, ticket)
    )


def closing(dossier: Dossier, ticket: Ticket) -> dict[str, str]:
    heading = f"Closed in Tellonce: {(ticket.outcome or 'no outcome').replace('_', ' ')}"
    words = tracking.closing_words(dossier, ticket) or ""
    return dict([_marked(heading, words, ticket.closed_at)])


async def _named(bot: Bot, user_id: str) -> str:
    full_names = (await bot.directory.names(user_id))[1:]  # the first is their handle
    return f"{full_names[0]} ({user_id})" if full_names else user_id


def _marked(heading: str, words: str, occasion: object) -> tuple[str, str]:
    mark = tracking.mark_of(occasion, words)
    return mark, f"{heading} [{mark}]\n\n{words}"


def _earlier_line(dossier: Dossier, entry: Entry) -> str:
    where = dossier.reference_of(entry) or "Earlier"
    return f"{where}, {entry.kind}: {excerpt(entry.text, _EARLIER_CHARACTERS)}"
