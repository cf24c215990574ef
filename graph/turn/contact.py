"""From a customer's waiting messages to a turn's input."""

from collections.abc import Sequence
from datetime import timedelta
from typing import cast

from graph.engines.reading import Intent
from graph.knowledge.search import expect_search
from graph.language.marks import possible_marks_in
from graph.services import Judge, Services
from graph.state import Contact, Said
from graph.turn.bursts import first_burst
from graph.turn.completion import complete
from kb.cases.companies import Origin
from kb.cases.customers import writes_by_email
from kb.messaging import checkpoints, inbox
from kb.messaging.inbox import Item

_SHORT_CHARACTERS = 300  # a longer one's words would be prepared on the event loop


async def form_contact(
    services: Services, waiting: Sequence[Item], *, may_refold: bool
) -> Contact | None:
    """The turn for the oldest waiting message. None if its author is no customer there."""
    first, chat, judge = waiting[0], services.chat, services.judge
    _begin_embedding(judge, first)
    if first.relayed and not await chat.is_person(first.user_id):
        return None
    audience = "dm" if first.job else await chat.audience(first.channel, first.audience)
    if audience == "shared" and not first.stated_intent and await _is_ours(services, first.user_id):
        return None
    async with services.db.connection() as conn:
        around = await inbox.conditions_of(conn, first)
    if around.any_history_unclaimed:
        await chat.claim_imported_history(first.user_id)
    waiting = await complete(services, waiting)
    first = waiting[0]
    window = timedelta(seconds=judge.burst_seconds)
    flooding = around.messages_a_minute > judge.flood_limit and not first.stated_intent
    burst = await first_burst(waiting, judge.local, window, flooding)
    lead, edited, lead_up = burst.lead, first.action not in (None, "ignore"), []
    if first.thread_ts is None and not edited and around.messages_a_minute > 1:
        async with services.db.connection() as conn:
            lead_up = await inbox.lead_up(conn, first, window)
    elif first.thread_ts and not (edited or first.stated_intent):
        async with services.db.connection() as conn:
            lead_up = await inbox.unheard_opening(conn, first)
    if lead is not first:  # it may have a thread of its own
        async with services.db.connection() as conn:
            around = await inbox.conditions_of(conn, lead)
    # Only a burst that nothing has followed yet can still grow.
    may_grow = may_refold and not flooding and len(burst.items) == len(waiting)
    # A fix or a question would reach nobody, so an e-mail goes straight to a ticket.
    by_email = writes_by_email(lead.user_id)
    mode = "paused" if by_email else services.office.mode(lead.channel, around.mode)
    return Contact(
        turn_id=checkpoints.new_turn_id(lead.user_id),
        user_id=lead.user_id,
        channel=lead.channel,
        audience=audience,
        messages=[said(item) for item in [*lead_up, *burst.kept]],
        lead=said(lead),
        revisions=[(item.id, item.revision) for item in burst.items],
        newest_seen=max(item.id for item in waiting) if may_grow else None,
        addressed=any(item.addressed for item in burst.items),
        edited=edited,
        flooding=flooding,
        stated_intent=cast(Intent | None, lead.stated_intent),
        case_id=lead.case_id,
        job=lead.job,
        mode="live" if lead.job else mode,
        taken_by=around.taken_by,
        any_urgent_topics=around.any_urgent_topics,
        any_outage=around.any_outage,
        origin=None if around.in_a_company else await _origin(services, lead, audience),
    )


def _begin_embedding(judge: Judge, item: Item) -> None:
    """It is the slowest step, and can run while the records are fetched and the rules applied."""
    if item.text and len(item.text) < _SHORT_CHARACTERS:
        judge.local.expect(item.text)
        if item.thread_ts is None:  # a reply is seldom searched for
            expect_search(judge.embedder, item.text)


async def _origin(services: Services, item: Item, audience: str) -> Origin | None:
    """An internal channel has no outsiders, so there only a shared device is worth the question."""
    if audience in ("public", "private") and not possible_marks_in(item.text or ""):
        return None
    return await services.chat.origin(item.user_id, item.channel if audience == "shared" else None)


def said(item: Item) -> Said:
    return Said(item.id, item.ts, item.thread_ts or item.ts, item.at, item.text or "", item.files)


async def _is_ours(services: Services, user_id: str) -> bool:
    return services.office.team().is_staff(user_id) or await services.chat.is_colleague(user_id)
