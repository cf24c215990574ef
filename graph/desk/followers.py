"""Colleagues who have joined a ticket: each hears its news in their own thread."""

from collections.abc import AsyncIterator, Callable

from graph.desk import replying
from graph.desk.events import JoinedTicketClosed, TicketJoined
from graph.desk.lifecycle import Lifecycle
from graph.language.catalogue import phrase
from graph.memory import withdrawal
from graph.reply_language import replying_in
from kb.cases import shared_devices
from kb.cases.cases import Status
from kb.cases.tickets import WAITS_FOR_CUSTOMER, Outcome
from kb.messaging import takeovers
from kb.messaging.replies import StaffNews


async def of(life: Lifecycle, status: Status = "following") -> AsyncIterator[Lifecycle]:
    assert life.ticket
    for case_id in await shared_devices.joined_to(life.conn, life.ticket.reference, status):
        yield await Lifecycle.of_case(life.conn, life.office, case_id, life.by)


async def staged(life: Lifecycle) -> None:
    ticket = life.require_open()
    # The wait is for whoever raised it, and "we're waiting to hear from you" would mislead.
    if ticket.stage in (None, *WAITS_FOR_CUSTOMER):
        return
    async for follower in of(life):
        if await _hears_with(follower, life):
            await _tell(
                follower,
                "stage",
                lambda: phrase("news-stage", reference=ticket.reference, stage=ticket.stage),
            )


async def closed(
    life: Lifecycle, reference: str, outcome: Outcome | None, words: str | None
) -> None:
    """The closing words go no further than the channel that they were written for."""
    async for follower in of(life):
        await follower.apply(JoinedTicketClosed(outcome))
        await replying.drop_drafts(follower, "closed")
        await takeovers.end_with_case(life.conn, follower.case.id, life.at)
        if words:
            told = words if await _hears_with(follower, life) else None
            await _tell(
                follower, "closed", lambda: phrase("news-closed", reference=reference), told
            )


async def reopened(life: Lifecycle) -> None:
    """They follow it again, and what they were told at its closing no longer stands."""
    reference = life.require_open().reference
    async for follower in of(life, "closed"):
        if follower.case.outcome:  # they had left it
            continue
        await follower.apply(TicketJoined(reference))
        dossier = follower.dossier
        for entry in [each for each in dossier.story if each.kind == "outcome"][-1:]:
            await withdrawal.amend(life.conn, dossier, entry, entry.text, wrong=True)
        await _tell(follower, "reopened", lambda: phrase("news-reopened", reference=reference))


async def _hears_with(follower: Lifecycle, life: Lifecycle) -> bool:
    ours, theirs = await replying.place_to_tell(follower), await replying.place_to_tell(life)
    return ours[0] is not None and ours[0] == theirs[0]


async def _tell(
    follower: Lifecycle, kind: StaffNews, news: Callable[[], str], outcome: str | None = None
) -> None:
    with replying_in(follower.case.language):
        await replying.tell_customer(follower, kind, news(), outcome)
