"""A ticket and its issue in a tracker: what each side is to hear of the other."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256

from graph.desk import handling, replying, tickets
from graph.desk.access import RefusedError
from graph.desk.events import Logged
from graph.desk.lifecycle import Lifecycle
from graph.language.catalogue import join, phrase
from graph.reply_language import replying_in
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.cases.tickets import Outcome, Ticket
from kb.desk import issue_links
from kb.desk.issue_links import Link

MARK = re.compile(r"tellonce-[0-9a-f]{12}")


@dataclass(frozen=True)
class Comment:
    id: str
    text: str
    for_customer: bool


@dataclass(frozen=True)
class Issue:
    id: str
    key: str
    url: str
    closed: bool = False
    outcome: Outcome | None = None  # None if it is open, or does not say how it ended
    comments: Sequence[Comment] = ()  # oldest first


async def send_to_tracker(life: Lifecycle) -> None:
    ticket = life.require_open()
    if life.office.tracking is None:
        raise RefusedError("No tracker is set up any more. Nothing has changed.")
    if not await issue_links.add(life.conn, ticket.id):
        raise RefusedError("This ticket has been sent already.")
    await life.apply(Logged("tracked"))


def said_under(dossier: Dossier, ticket: Ticket) -> list[Entry]:
    """The customer's words, and never a staff note."""
    return [e for e in dossier.story if (e.kind, e.ticket_id) == ("reported", ticket.id)]


def closing_words(dossier: Dossier, ticket: Ticket) -> str | None:
    told = [e.text for e in dossier.story if (e.kind, e.ticket_id) == ("outcome", ticket.id)]
    return told[-1] if told else None


def mark_of(*parts: object) -> str:
    """What a write is known by if its answer is lost."""
    return f"tellonce-{sha256(' '.join(map(str, parts)).encode()).hexdigest()[:12]}"


def move_to(*, closed: bool) -> str:
    return "close" if closed else "reopen"


async def follow(life: Lifecycle, link: Link, issue: Issue) -> Link:
    """Acts on what is new in the issue. Gives the link as it then stands, for the caller to save.

    What comes from the issue is noted as dealt with on both sides, and so never goes back.
    """
    for_customer = [each for each in issue.comments if each.for_customer]
    news = [each for each in for_customer if each.id not in link.heard]
    words = [each.text for each in news]
    has_moved = issue.closed != link.closed_there
    is_our_move = has_moved and link.asked == move_to(closed=issue.closed)
    must_follow = has_moved and not is_our_move and issue.closed == bool(life.open_ticket)
    if must_follow and issue.closed:
        await _close(life, issue.outcome, words, for_customer)
    else:
        if must_follow:
            with suppress(RefusedError):  # the problem has come back as another ticket
                await handling.reopen(life)
        await _pass_on(life, words, may_be_repair=link.closed_here and issue.closed)
    closed_here = life.open_ticket is None if must_follow else link.closed_here
    return replace(
        link,
        key=issue.key,
        url=issue.url,
        heard=[*link.heard, *(each.id for each in news)],
        closed_here=issue.closed if is_our_move else closed_here,
        closed_there=issue.closed,
    )


async def _close(
    life: Lifecycle, outcome: Outcome | None, news: list[str], for_customer: list[Comment]
) -> None:
    """The last comment for the customer says what was done, whether or not they have had it."""
    await _pass_on(life, news[:-1])
    await tickets.close(life, outcome, news[-1] if news else None)
    if news:
        return
    assert life.ticket
    with replying_in(life.case.language):
        state = replying.state_of(life.ticket)
    await replying.tell_customer(life, "closed", state)
    if outcome == "fixed" and for_customer:
        thread = await replying.place_to_tell(life)
        await replying.remember(life, "outcome", for_customer[-1].text, thread)


async def _pass_on(life: Lifecycle, news: list[str], *, may_be_repair: bool = False) -> None:
    """Words that come after a wordless fix are remembered as its repair."""
    ticket = life.ticket
    assert ticket
    lacks_repair = ticket.outcome == "fixed" and not closing_words(life.dossier, ticket)
    with replying_in(life.case.language):
        lead = phrase("news-update")
    for words in news:
        if may_be_repair and lacks_repair:
            await replying.tell_customer(life, "update", lead, outcome=words)
        else:
            await replying.tell_customer(life, "update", join(lead, words))
