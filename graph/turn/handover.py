"""The last resort for a turn that keeps failing: to a person, with no recall, link or search."""

from dataclasses import replace

from graph.desk import notices, replying
from graph.desk import reviews as desk
from graph.desk.events import Held
from graph.engines.reading import Message, Reading
from graph.language.catalogue import phrase
from graph.reply_language import replying_in
from graph.services import Services
from graph.state import (
    Ask,
    Contact,
    Knowledge,
    KnownCase,
    Plan,
    Recollection,
    Subject,
    Understanding,
)
from graph.turn.casework import Casework
from graph.turn.contact import said
from graph.turn.filing import settle_messages
from kb import jobs
from kb.cases import cases, dossiers, reviews
from kb.cases.reviews import Review
from kb.db import Connection
from kb.messaging import checkpoints
from kb.messaging.inbox import Item

_WHY = "The bot failed repeatedly on this message, so a person must read it."


async def hand_over(services: Services, item: Item, *, may_read: bool) -> None:
    """A ticket. If the message can be read, a hazard or a threat gets its review too."""
    reading = Reading(intent="problem")
    if may_read:
        seen = await services.judge.local.read(Message(item.text or ""), [])
        reading = replace(reading, hold=seen.hold, danger=seen.danger, language=seen.language)
    with replying_in(reading.language):
        await _give_to_a_person(services, item, reading)


async def _give_to_a_person(services: Services, item: Item, reading: Reading) -> None:
    hold = reading.hold
    async with services.db.transaction() as conn:
        ask = await _barest_ask(conn, services, item, reading)
        contact, office = ask["contact"], services.office
        await settle_messages(conn, office, {"contact": contact, "asks": [ask]})
        work = Casework(conn, office, ask, path=[])
        life = await work.file()
        ticket = await work.get_ticket(life, notice="unread")
        words = phrase("person-will-follow-up", reference=ticket.reference)
        reply = work.safety_reply(words) if hold == "safety" else work.reply("ticket", words)
        is_new = ask["subject"].case is None
        owner = ticket.assignee if is_new else await replying.owner_to_name(life, item.channel)
        await replying.say(conn, office, replace(reply, handler=owner))
        await jobs.queue_memory_sync(conn, life.case.customer_id)
        if hold:
            await life.apply(Held(hold))
        if hold and life.review:
            await notices.tell_supervisors(life, "graver", work.entry_ids[0], work.entry_ids)
        elif hold:
            draft = work.reply("approved", phrase("reviewed", reference=ticket.reference))
            review = await desk.open_review(life, contact.turn_id, hold, draft)
            await desk.announce_plainly(conn, services.office, review)


async def hand_over_review(services: Services, review: Review, *, barest: bool) -> None:
    """Takes a review through its next step without the graph. At `barest`, only says it failed."""
    async with services.db.transaction() as conn:
        if review.status == "pending":
            await desk.announce_plainly(conn, services.office, review)
        elif not barest:
            await desk.conclude(conn, services.office, review)
        elif await reviews.reach(conn, review.id, "concluded"):
            to = notices.supervisors_addresses(services.office.team())
            await notices.tell(conn, to, review.case_id, "unconcluded", review.id)


async def _barest_ask(conn: Connection, services: Services, item: Item, reading: Reading) -> Ask:
    """An edit or a click belongs to its case already, and any other message to its thread's."""
    case_ids = (
        [item.case_id]
        if item.case_id
        else await cases.in_thread(conn, item.channel, item.thread_ts or "")
    )
    own = [each for each in await dossiers.get_many(conn, case_ids) if each.user_id == item.user_id]
    case = next(
        (
            KnownCase(id=e.case.id, status=e.case.status, in_review=bool(e.pending_review))
            for e in own[-1:]
        ),
        None,
    )
    contact = Contact(
        turn_id=checkpoints.new_turn_id(item.user_id),
        user_id=item.user_id,
        channel=item.channel,
        audience="unknown",
        messages=[said(item)],
        lead=said(item),
        revisions=[(item.id, item.revision)],
        edited=item.action not in (None, "ignore"),
        job=item.job,
    )
    return {
        "contact": contact,
        "recollection": Recollection(),
        "understanding": Understanding(reading),
        "subject": Subject(
            reading=reading,
            case=case,
            priority="urgent" if reading.hold == "safety" else "high",
            language=reading.language,
        ),
        "knowledge": Knowledge(),
        "plan": Plan("ticket", _WHY, is_report=case is None),
    }
