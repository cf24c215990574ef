"""Link: gathers what else has been said here, and hands it all to the pure function."""

from dataclasses import replace
from datetime import timedelta

from graph.linking.colleagues import with_their_ticket
from graph.linking.evidence import Evidence
from graph.linking.subject import subject_of
from graph.memory.audience import Audience
from graph.services import Judge
from graph.state import Ask, State, Subject
from graph.turn.others import as_urgent_as_theirs, beside_a_stoppage, is_their_hazard, others_cases
from graph.turn.outages import with_outage
from graph.turn.sharing import with_colleagues
from kb.cases import cases, dossiers
from kb.messaging import replies

_MOST_OPEN = 200


async def link(state: State, judge: Judge) -> State:
    """Two asks that turn out to be about one case are one."""
    asks: list[Ask] = []
    for ask in state["asks"]:
        subject = await _linked(ask, judge)
        twin = next((e for e in asks if subject.case and e["subject"].case is subject.case), None)
        if twin is None:
            asks.append(await as_urgent_as_theirs({**ask, "subject": subject}, judge))
            continue
        words = f"{twin['contact'].lead.text} {ask['contact'].lead.text}"
        contact = state["contact"].only(words, with_the_rest=twin is asks[0])
        # What is wrong or wanted outweighs word that something else is well.
        weightier: Ask = (
            {**ask, "subject": subject}
            if subject.reading.hold or not twin["subject"].reading.is_complaint
            else twin
        )
        asks[asks.index(twin)] = {**weightier, "contact": contact}
    return {"asks": asks}


async def _linked(ask: Ask, judge: Judge) -> Subject:
    contact, understanding = ask["contact"], ask["understanding"]
    is_grave = understanding.reading.hold or understanding.urgent
    if understanding.asks_what_is_open and not (is_grave or contact.stated_intent):
        return await _all_that_is_open(ask, judge)
    may_mean_others = (
        contact.in_thread or understanding.reading.intent == "status" or understanding.references
    )
    others, greeted = [], False
    if may_mean_others or contact.addressed:
        async with judge.db.connection() as conn:
            others = await others_cases(conn, contact) if may_mean_others else []
            last = await replies.latest(conn, contact.user_id, contact.channel)
        burst = timedelta(seconds=judge.burst_seconds)
        greeted = last is not None and abs(contact.lead.at - last.at) < burst
    evidence = Evidence(
        contact, ask["recollection"], understanding, judge.burst_seconds, others, greeted
    )
    subject = subject_of(evidence)
    if await is_their_hazard(evidence, subject, judge):
        return replace(subject, beside=others[0], others_case=None)
    subject = await with_outage(ask, subject, others, judge)
    subject = with_their_ticket(evidence, await with_colleagues(ask, subject, judge))
    return await beside_a_stoppage(ask, subject, judge)


async def _all_that_is_open(ask: Ask, judge: Judge) -> Subject:
    """The channel's tickets, whoever raised them. A DM has only its customer's."""
    contact, reading = ask["contact"], replace(ask["understanding"].reading, intent="status")
    if contact.audience == "dm":
        told = [case.disclosed for case in ask["recollection"].cases if case.status == "ticketed"]
    else:
        async with judge.db.connection() as conn:
            case_ids = await cases.ticketed_in(conn, contact.channel, [], _MOST_OPEN)
            found = await dossiers.get_many(conn, case_ids)
        here = Audience(contact.channel, contact.audience)
        told = [here.disclose(each, contact.user_id) for each in found]
    listed = sorted((each for each in told if each.reference), key=lambda e: e.reference or "")
    return Subject(reading=reading, open_here=listed, language=reading.language)
