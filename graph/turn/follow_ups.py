"""What is done with words that are added to a case: its owner hears, and the writer knows it."""

from dataclasses import replace

from graph.desk import notices, replying, tickets
from graph.desk.events import CustomerWrote, FixJudged, PriorityRaised, Settled
from graph.desk.lifecycle import Lifecycle
from graph.language.catalogue import phrase
from graph.memory.audience import Disclosure
from graph.state import Ask, SupersededError
from graph.turn import receipts
from graph.turn.casework import Casework
from graph.turn.filing import lock
from graph.turn.openings import Opening
from kb.cases import entries, ratings
from kb.cases.entries import Entry
from kb.messaging import inbox


async def attach(work: Casework, _: Opening) -> None:
    life = await work.file()
    # Where staff have the thread, even chasing and asking for a manager are only attached.
    reading = work.ask["subject"].reading
    await work.tell_owner(life, "question" if reading.is_chasing else "follow_up")
    if work.ask["plan"].chases:
        await work.wait_for(life).begin_afresh()
    await work.raise_alert(life)
    work.say(receipts.of_a_detail(work, life))


async def relay(work: Casework, _: Opening) -> None:
    life, case = await work.file(), work.ask["subject"].case
    await work.tell_owner(life, "question")
    if life.open_ticket:
        await _say_passed_on(work, life, may_name=bool(case and case.disclosed.ticket))
    else:
        work.say(receipts.of_a_late_question(work, life))


async def pass_on(work: Casework, _: Opening) -> None:
    theirs = work.ask["subject"].beside
    assert theirs
    life = await note_for_staff(work, theirs)
    if work.ask["plan"].alert:
        await life.apply(PriorityRaised("urgent"))
        await work.raise_alert(life)
    if not work.ask["plan"].silent:
        await _say_passed_on(work, life, may_name=theirs.ticket is not None)


async def warn(work: Casework, _: Opening) -> None:
    """One hazard has one ticket and one review, however many people are standing by it."""
    theirs = work.ask["subject"].beside
    assert theirs
    life = await note_for_staff(work, theirs)
    if life.review is None:
        raise SupersededError
    await entries.mark_held(work.conn, work.entry_ids)
    await notices.tell_supervisors(life, "graver", work.entry_ids[0], work.entry_ids)
    held = phrase("held-already", reference=life.require_open().reference, urgent=True)
    work.say(work.safety_reply(held))


async def note_for_staff(work: Casework, theirs: Disclosure) -> Lifecycle:
    """A colleague's words are for staff: they are no part of the customer's own memory."""
    contact = work.ask["contact"]
    life = await Lifecycle.of_case(work.conn, work.office, theirs.case_id)
    if theirs.is_ticketed and life.open_ticket is None:
        raise SupersededError
    for said in contact.messages:
        note = Entry(
            case_id=life.case.id,
            ticket_id=life.open_ticket.id if life.open_ticket else None,
            kind="note",
            text=said.text or phrase("no-words"),
            at=said.at,
            author=contact.user_id,
            files=said.files,
            channel=contact.channel,
            thread_ts=said.thread_ts,
            ts=said.ts,
        )
        work.entry_ids.append(await entries.add(work.conn, note))
    await inbox.file_under(work.conn, [said.inbox_id for said in contact.messages], life.case.id)
    await life.apply(CustomerWrote(contact.lead.at))
    await work.tell_owner(life, "follow_up" if work.ask["plan"].silent else "question")
    return life


async def confirm(work: Casework, _: Opening) -> None:
    life, case = await work.file(), work.ask["subject"].case
    if ticket := life.open_ticket:  # only staff close it as fixed: the device may be on their bench
        notice, name = _how_it_ends(work.ask)
        await work.tell_owner(life, notice)
        words = phrase(name, reference=ticket.reference)
        # A click after the same news in words has had its answer.
        if not (
            work.ask["contact"].stated_intent and work.ask["recollection"].was_just_told(words)
        ):
            work.say(work.reply("glad", receipts.varied(work, words)))
        return
    fix_given = bool(case and case.fix_given)
    await life.apply(Settled("confirmed" if fix_given else "withdrawn"))
    if fix_given:
        await life.apply(FixJudged("worked"))
        await replying.remember(
            life, "outcome", phrase("the-fix-worked"), work.ask["contact"].thread
        )
    glad = work.reply("receipt", phrase("glad", asked=bool(case and case.was_answered)))
    rating_id = await ratings.ask(work.conn, life.case.id, None) if fix_given else None
    work.say(replace(glad, rating_id=rating_id))


async def withdraw(work: Casework, _: Opening) -> None:
    life = await work.file()
    if life is not work.own:  # a colleague's ticket is not theirs to call off
        await work.tell_owner(life)
        life = work.own
    if ticket := life.open_ticket:
        await notices.tell_owner(life, "withdrawn", work.entry_ids[0], work.entry_ids)
        await tickets.close(life, "withdrawn", None)
    else:
        await life.apply(Settled("withdrawn"))
    work.say(
        work.reply("receipt", phrase("withdrawn", reference=ticket.reference if ticket else None))
    )


async def merge(work: Casework, _: Opening) -> None:
    """The earlier ticket's owner gets all that was said for the later, which is closed."""
    duplicate = work.ask["subject"].duplicate
    assert duplicate
    life, later = await work.file(), await lock(work.conn, work.office, duplicate)
    kept, closed = life.require_open(), later.require_open()
    said = [each.id for each in later.dossier.entries if each.kind == "reported"]
    await life.apply(PriorityRaised(closed.priority))
    await notices.tell_owner(life, "merged", work.entry_ids[0], [*said, *work.entry_ids])
    if closed.assignee != kept.assignee:
        await notices.tell_owner(later, "withdrawn", work.entry_ids[0], work.entry_ids)
    await tickets.close(later, "duplicate", None)
    words = phrase("merged", duplicate=closed.reference, reference=kept.reference)
    work.say(replace(work.reply("receipt", words), handler=kept.assignee))


async def _say_passed_on(work: Casework, life: Lifecycle, *, may_name: bool) -> None:
    is_content = receipts.brings_good_news(work, life) or work.ask["plan"].silent
    aim = await work.wait_for(life).begin_afresh(may_complain=not is_content)
    reply, owner = receipts.of_a_question(work, life), life.require_open().assignee
    work.say(replace(reply, handler=owner, afterword=aim) if may_name else reply)


def _how_it_ends(ask: Ask) -> tuple[notices.Notice, str]:
    """What the owner is told, and the phrase for the customer."""
    reading = ask["subject"].reading
    manner = reading.manner
    if ask["understanding"].was_misread:
        return "stood_down", "misread" if "misread" in reading.concerns else "stood-down"
    if "stands_down" in manner and not manner & {"sounds_cured", "all_well"}:
        return "stood_down", "stood-down"
    is_agreed = "sounds_cured" in manner and manner & {"all_well", "yes"}
    is_plain = manner & {"is_glad", "stands_down"} or is_agreed or ask["contact"].stated_intent
    return "works", "glad-ticket" if is_plain else "maybe-over"
