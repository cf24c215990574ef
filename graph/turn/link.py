"""Link: gathers what else has been said here, and hands it all to the pure `linking.link`."""

from datetime import timedelta

from graph import linking
from graph.language.references import references_in
from graph.memory.audience import Audience, Disclosure
from graph.services import Judge
from graph.state import Contact, State
from kb.cases import cases, dossiers
from kb.db import Connection
from kb.messaging import replies


async def link(state: State, judge: Judge) -> State:
    contact, understanding = state["contact"], state["understanding"]
    asks_for_news = understanding.reading.intent == "status"
    others, greeted = [], False
    if contact.in_thread or contact.addressed or asks_for_news or state["recollection"].cases:
        async with judge.db.connection() as conn:
            if contact.in_thread or asks_for_news:
                others = await _others_cases(conn, contact)
            last = await replies.latest(conn, contact.user_id, contact.channel)
        burst = timedelta(seconds=judge.burst_seconds)
        greeted = last is not None and abs(contact.lead.at - last.at) < burst
    evidence = linking.Evidence(
        contact, state["recollection"], understanding, judge.burst_seconds, others, greeted
    )
    return {"subject": linking.link(evidence)}


async def _others_cases(conn: Connection, contact: Contact) -> list[Disclosure]:
    references = references_in(contact.text)
    if contact.in_thread and not references:
        case_ids = (await cases.in_thread(conn, *contact.thread))[:1]
    else:
        case_ids = await cases.ticketed_in(conn, contact.channel, references)
    here = Audience(contact.channel, contact.audience)
    found = await dossiers.get_many(conn, case_ids)
    return [
        here.disclose(each, contact.user_id) for each in found if each.user_id != contact.user_id
    ]
