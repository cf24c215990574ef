"""Telling a customer what the records say: where tickets stand, and what was done before."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from graph.desk import replying
from graph.desk.promises.keeping import due_in_words
from graph.desk.reminders import unanswered
from graph.engines.reading import Reading
from graph.language.catalogue import join, phrase
from graph.memory.audience import Disclosure
from graph.memory.frustration import FRUSTRATED
from graph.state import Ask, KnownCase
from graph.turn.casework import Casework
from graph.turn.common_sense import errand_in
from graph.turn.follow_ups import note_for_staff
from graph.turn.openings import Opening, recalled
from kb.text import excerpt

_NAME_CHARACTERS = 50
_LISTED = 20
_LONG_WAIT = timedelta(days=2)
_A_NIGHT_SECONDS = 16 * 3600


async def status(work: Casework, _: Opening) -> None:
    subject, case = work.ask["subject"], work.ask["subject"].case
    if subject.open_here is not None:
        _list_all(work, subject.open_here)
    elif subject.which_case:
        _list(work, subject.which_case)
    elif subject.not_found:
        await unanswered.list_now(work.conn, work.office, work.ask["contact"].lead.inbox_id)
        work.say(work.reply("status", phrase("ticket-not-found")))
    elif case and case.status == "ticketed":
        await _chase(work, case)
    elif (told := subject.others_case or (case.disclosed if case else None)) and told.reference:
        state = _state_of(told, quoting=case is not None)
        if told is subject.others_case and told.is_ticketed and work.ask["contact"].in_thread:
            await note_for_staff(work, told)
            asked = phrase("passed-on", news=True)
            state = Opening(join(asked, state.text), join(asked, state.bare), state.quotes)
        reply = work.reply("status", None, _with_promises(work, state, told))
        owner = told.ticket.assignee if told.ticket and told.is_ticketed else None
        work.say(replace(reply, handler=owner, case_id=case.id if case else None))
    elif case and case.disclosed.promises:
        no_ticket = Opening("", phrase("state-no-ticket"))
        reply = work.reply("status", None, _with_promises(work, no_ticket, case.disclosed))
        work.say(replace(reply, case_id=case.id))
    else:
        without = "state-asking" if case and case.status == "asking" else "state-no-ticket"
        work.say(work.reply("status", phrase(without if case else "state-not-found")))


async def last_time(work: Casework, _: Opening) -> None:
    case, hours = work.ask["subject"].case, work.office.hours
    colleagues = None if case and case.repaired else work.ask["subject"].shared.last_repair
    told = colleagues or (case.disclosed if case else Disclosure())
    done = [line for line in told.lines if line.kind != "reported"][-2:]
    if case and case.status == "ticketed" and work.ask["subject"].link != "memory":
        await work.tell_owner(await work.file())
    private = phrase("last-time-private", reference=told.reference)
    if done:
        lines = [*filter(None, [told.problem]), *done]
        text = join(*(recalled(e, told.problem, hours, own=not colleagues) for e in lines))
        work.say(work.reply("status", None, Opening(text, private, [line.id for line in lines])))
    else:
        work.say(
            work.reply("status", private if case and case.repaired else phrase("last-time-nothing"))
        )


def name_of(told: Disclosure, among: Sequence[Disclosure]) -> str | None:
    """What tells a case from the others, of all that this place may hear."""
    device = told.product.capitalize() if told.product else None
    words = excerpt(told.problem.text, _NAME_CHARACTERS) if told.problem else None
    is_alone = [each.product for each in among].count(told.product) == 1
    return (
        ": ".join(filter(None, [device, None if device and is_alone else words])) or told.reference
    )


async def _chase(work: Casework, case: KnownCase) -> None:
    """The owner hears it as a question, unless the ticket's stage or a promise answers it."""
    life, reading = await work.file(), work.ask["subject"].reading
    wants_news = _wants_news(work.ask)
    is_asked = wants_news or reading.wants_person or "has_a_question" in reading.manner
    await work.tell_owner(life, "question" if is_asked else "follow_up")
    ticket, told = life.require_open(), case.disclosed
    is_answered = ticket.stage or any(each.due > life.at for each in told.promises)
    is_passed_on = reading.intent != "status" or not is_answered
    wait, may_complain = work.wait_for(life), work.ask["plan"].alert is None
    is_overdue = not is_answered and await wait.is_overdue()
    aim = await wait.begin_afresh(may_complain=may_complain) if is_passed_on else None
    aim = None if told.promises else aim  # beside staff's date, it would read as a new one
    passed_on = await work.raise_alert(life) or (is_passed_on and _asked(work.ask, wants_news))
    state = _state_of(replace(told, ticket=told.ticket and ticket), quoting=False)
    has_waited = life.at - ticket.opened_at > _LONG_WAIT or case.idle_seconds > _A_NIGHT_SECONDS
    is_late = is_overdue or (wants_news and has_waited and not told.promises)
    sorry = _apology(reading, is_late=is_late)
    answers = join(work.answers_at_once(life), work.precaution)
    news = join(sorry, answers, passed_on or None, state.text, work.priority_line)
    reply = work.reply("status", None, _with_promises(work, Opening(news, news), told))
    work.say(replace(reply, handler=ticket.assignee, afterword=aim) if told.ticket else reply)


def _wants_news(ask: Ask) -> bool:
    """Beside a question of another kind, "I've asked for an update" would seem deaf to it."""
    reading = ask["subject"].reading
    if "has_a_question" in reading.manner and "visit" in reading.concerns:
        return False
    is_another_question = reading.manner >= {"has_a_question", "has_business"}
    is_said = reading.manner & {"asks_for_news", "chases", "asks_if_ready", "asks_timing"}
    return bool(is_said) or (reading.intent == "status" and not is_another_question)


def _asked(ask: Ask, wants_news: bool) -> str:
    if errand := errand_in(ask):
        return errand
    reading = ask["subject"].reading
    if reading.wants_person:
        return phrase("relayed-person")
    is_a_question = "has_a_question" in reading.manner and not (wants_news or reading.concerns)
    return phrase("relayed") if is_a_question else phrase("passed-on", news=wants_news)


def _apology(reading: Reading, *, is_late: bool) -> str | None:
    if is_late or "chases" in reading.manner:
        return phrase("sorry-for-the-wait")
    if reading.frustration >= FRUSTRATED:
        return phrase("sorry-frustrated")
    if "partly_better" in reading.manner:
        return phrase("partly-better")
    is_unmended = reading.intent == "not_fixed" and "has_a_question" not in reading.manner
    return phrase("sorry-again", open=True, frustrated=False) if is_unmended else None


def _list(work: Casework, cases: Sequence[KnownCase]) -> None:
    listed = [case.disclosed for case in cases]
    states = [_with_promises(work, _state_of(told, quoting=False), told) for told in listed]
    names = [name_of(told, listed) if told.problem else None for told in listed]
    heading = phrase("tickets-open", count=len(listed))
    ending = [phrase("cancel-which")] if work.ask["subject"].reading.intent == "cancel" else []
    named = [
        f"• {join(name and f'{name} –', state.text)}"
        for name, state in zip(names, states, strict=True)
    ]
    text = "\n".join([heading, *named, *ending])
    bare = "\n".join([heading, *(f"• {state.bare}" for state in states), *ending])
    quotes = [t.problem.id for t in listed if t.problem] + [e for s in states for e in s.quotes]
    work.say(work.reply("status", None, Opening(text, bare, quotes)))


def _with_promises(work: Casework, state: Opening, told: Disclosure) -> Opening:
    """Staff's own words and date, and never a promise of the bot's."""
    now, hours = work.office.now(), work.office.hours
    said = [
        phrase(
            "promise-passed" if each.due < now else "promise-given",
            words=each.text,
            when=due_in_words(each, hours),
            moved=each.replaces is not None,
        )
        for each in sorted(told.promises, key=lambda each: each.due)
    ]
    quotes = [*state.quotes, *(each.entry_id for each in told.promises)]
    return Opening(join(state.text, *said), state.bare, quotes)


def _list_all(work: Casework, tickets: Sequence[Disclosure]) -> None:
    listed = tickets[-_LISTED:]
    heading = phrase("open-here", count=len(tickets))
    ending = [phrase("open-here-latest", count=_LISTED)] if len(tickets) > _LISTED else []
    states = [f"• {_state_of(told, quoting=False).text}" for told in listed]
    words = [
        f"“{excerpt(e.problem.text, _NAME_CHARACTERS)}”" if e.problem else None for e in listed
    ]
    opening = Opening(
        "\n".join([heading, *map(join, states, words), *ending]),
        "\n".join([heading, *states, *ending]),
        [told.problem.id for told in listed if told.problem],
    )
    owners = {t.reference: t.assignee for e in listed if (t := e.ticket) and t.assignee}
    work.say(replace(work.reply("status", None, opening), owners=owners))


def _state_of(told: Disclosure, *, quoting: bool) -> Opening:
    if told.ticket is None and told.is_joined:
        joined = phrase("state-joined", reference=told.reference, open=told.is_ticketed)
        return Opening(joined, joined)
    if told.ticket is None:
        private = phrase("state-private", reference=told.reference, open=told.is_ticketed)
        return Opening(private, private)
    bare = replying.state_of(told.ticket, in_review=told.in_review, is_own=told.is_own)
    outcomes = [e for e in told.lines if (e.kind, e.ticket) == ("outcome", told.reference)]
    quoted = outcomes[-1:] if quoting and not told.is_ticketed else []
    return Opening(join(bare, *(line.text for line in quoted)), bare, [line.id for line in quoted])
