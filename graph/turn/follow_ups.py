"""What is done with words that are added to a case: its owner hears, and the writer knows it."""

from dataclasses import replace

from graph.desk import notices, replying, tickets
from graph.desk.events import CustomerWrote, FixJudged, PriorityRaised, Settled
from graph.desk.lifecycle import Lifecycle
from graph.engines.reading import Manner
from graph.language.catalogue import join, phrase
from graph.language.cues import is_question
from graph.memory.audience import Disclosure
from graph.state import Ask, SupersededError
from graph.turn import common_sense, precautions
from graph.turn.casework import Casework
from graph.turn.citing import cited, meanwhile
from graph.turn.openings import Opening
from kb.cases import entries, ratings
from kb.cases.entries import Entry
from kb.messaging import inbox
from kb.messaging.replies import NewReply

_NOTED: dict[Manner, str] = {
    "bereaved": "noted-loss",
    "worsens": "noted-worse",
    "persists": "noted-persists",
    "displeased": "noted-unhappy",
    "can_wait": "noted-can-wait",
}
_RELAYED: dict[Manner, str] = {
    "asks_price": "relayed-price",
    "asks_timing": "relayed-timing",
    "asks_for_work": "relayed-request",
}


async def attach(work: Casework, _: Opening) -> None:
    life = await work.file()
    # Where staff have the thread, even chasing and asking for a manager are only attached.
    reading = work.ask["subject"].reading
    await work.tell_owner(life, "question" if reading.is_chasing else "follow_up")
    if work.ask["plan"].chases:
        await work.wait_for(life).begin_afresh()
    await work.raise_alert(life)
    reference = life.ticket.reference if life.ticket else None
    is_correction, product = work.ask["subject"].corrects_device, life.case.product
    corrected = phrase("device-corrected", product=product) if is_correction else None
    manner = reading.manner if reference and not life.case.hold else frozenset()
    general = "noted-thanks" if reference and "thanks_staff" in reading.concerns else "noted"
    if reference and not life.open_ticket:
        is_calm = "untroubled" in manner and not reading.doubtful
        general = ("noted-closed" if general == "noted" else general) if is_calm else "noted-unsure"
        manner -= {"displeased", "worsens", "persists"} if is_calm else set()
    name = next((name for each, name in _NOTED.items() if each in manner), general)
    noted = _unless_just_said(work, phrase(name, reference=reference)) or phrase("relayed-too")
    if reference and work.ask["understanding"].was_thought_over:
        noted = phrase("noted-not-over", reference=reference)
    advice = join(work.answers_at_once(life), _precaution(work))
    work.say(work.reply("receipt", join(corrected or noted, advice, _how_to_accept(work))))


async def relay(work: Casework, _: Opening) -> None:
    life, case = await work.file(), work.ask["subject"].case
    await work.tell_owner(life, "question")
    if life.open_ticket:
        await _say_passed_on(work, life, may_name=bool(case and case.disclosed.ticket))
    else:
        words = phrase("relayed-closed", reference=life.dossier.reference)
        words = _unless_just_said(work, words) or phrase("relayed-too")
        reply = work.reply("receipt", join(work.answers_at_once(life), words))
        work.say(_with_what_is_on_file(work, reply))


async def pass_on(work: Casework, _: Opening) -> None:
    theirs = work.ask["subject"].beside
    assert theirs
    life = await note_for_staff(work, theirs)
    if work.ask["plan"].alert:
        await life.apply(PriorityRaised("urgent"))
        await notices.tell_supervisors(life, "urgent", work.entry_ids[0], work.entry_ids)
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
    if life.open_ticket is None:
        raise SupersededError
    for said in contact.messages:
        note = Entry(
            case_id=life.case.id,
            ticket_id=life.open_ticket.id,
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
        if words := _unless_just_said(work, phrase(name, reference=ticket.reference)):
            work.say(work.reply("glad", words))
        elif not work.ask["contact"].stated_intent:
            work.say(work.reply("glad", phrase("relayed-too")))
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


def _how_it_ends(ask: Ask) -> tuple[notices.Notice, str]:
    """What the owner is told, and the phrase for the customer."""
    manner = ask["subject"].reading.manner
    if ask["understanding"].was_misread:
        return "stood_down", "misread"
    if "stands_down" in manner and not manner & {"sounds_cured", "all_well"}:
        return "stood_down", "stood-down"
    is_plain = manner & {"is_glad", "stands_down"} or ask["contact"].stated_intent
    return "works", "glad-ticket" if is_plain else "maybe-over"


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


async def _say_passed_on(work: Casework, life: Lifecycle, *, may_name: bool) -> None:
    ticket = life.require_open()
    could_be_cured = not (
        life.case.hold or "mishap" in ticket.grounds or life.case.category == "request"
    )
    is_over = could_be_cured and work.ask["subject"].reading.manner >= {"sounds_cured", "is_glad"}
    wait = work.wait_for(life)
    aim = await wait.begin_afresh(may_complain=not (is_over or work.ask["plan"].silent))
    advice = _precaution(work)
    lead = phrase("good-news") if is_over and ticket.priority != "urgent" else advice
    answers = work.answers_at_once(life)
    is_settled = answers and common_sense.settles_it(work.ask, ticket)
    relayed = None if is_settled else _relayed(work, is_answered=bool(answers or advice))
    haste = phrase("alerted-urgent") if work.ask["plan"].alert else work.priority_line
    reply = work.reply("receipt", join(answers, lead, relayed, haste, _how_to_accept(work)))
    reply = _with_what_is_on_file(work, reply)
    work.say(replace(reply, handler=ticket.assignee, afterword=aim) if may_name else reply)


def _with_what_is_on_file(work: Casework, reply: NewReply) -> NewReply:
    if (found := work.ask["knowledge"]).answer:
        passage = cited(found, names_an_article=True)
        return replace(reply, text=phrase("relayed-with-answer"), passage=passage)
    return replace(reply, passage=meanwhile(found, work.ask["subject"]))


def _relayed(work: Casework, *, is_answered: bool) -> str:
    """That it was passed on, in words that fit what it was."""
    manner, text = work.ask["subject"].reading.manner, work.ask["contact"].text
    general = "relayed" if is_question(text) else "relayed-news"
    if is_answered:
        general = "relayed-as-well"
    name = next((name for each, name in _RELAYED.items() if each in manner), general)
    if name in ("relayed-price", "relayed-timing") and common_sense.questions_in(work.ask) > 1:
        name = general  # to name one question would seem to drop the other
    words = common_sense.errand_in(work.ask) or phrase(name)
    return _unless_just_said(work, words) or phrase("relayed-too")


def _unless_just_said(work: Casework, words: str | None) -> str | None:
    last = work.ask["recollection"].last_words
    return None if words and last and words in last.text else words


def _how_to_accept(work: Casework) -> str | None:
    """Words accept no quote, and its customer may think that they do."""
    case = work.ask["subject"].case
    how = phrase("go-ahead-by-button") if case and case.awaits_acceptance else None
    return _unless_just_said(work, how) if is_question(work.ask["contact"].text) else how


def _precaution(work: Casework) -> str | None:
    if (
        (case := work.ask["subject"].case)
        and case.disclosed.reference
        and not case.disclosed.ticket
    ):
        return work.first_aid  # the rest would tell this place what the case is about
    standing = _unless_just_said(work, precautions.standing(work.ask))
    return work.first_aid or precautions.called_for(work.ask) or standing
