"""What each action of a plan does."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from graph.desk import notices
from graph.desk.events import Held, Logged, QuestionAsked, outranks
from graph.desk.office import Office
from graph.language.catalogue import join, phrase
from graph.state import Action, Ask, State
from graph.turn import advice, follow_ups, news, outages, sharing
from graph.turn.answering import answer
from graph.turn.casework import Casework
from graph.turn.filing import settle_messages
from graph.turn.news import name_of
from graph.turn.openings import Opening, sympathy
from kb.db import Connection
from kb.messaging import outbox
from kb.messaging.outbox import Address, Kind
from kb.text import excerpt

_CHOICES = 4
_LABEL_CHARACTERS = 60


async def carry_out(
    conn: Connection, office: Office, state: State, openings: Sequence[Opening]
) -> list[Casework]:
    """Settles the messages, acts on each ask and queues the reply, in the caller's transaction."""
    await settle_messages(conn, office, state)
    await sharing.take_turns(conn, state["asks"])
    works = [Casework(conn, office, ask, state["path"]) for ask in state["asks"]]
    for work, opening in zip(works, _told_apart(state["asks"], openings), strict=True):
        await _ACTIONS[work.ask["plan"].action](work, opening)
    if (job := state["contact"].job) and (life := works[0].life):
        await replace(life, by=job["by"]).apply(Logged("logged"))
    await answer(state["contact"], works)
    return works


def _told_apart(asks: Sequence[Ask], openings: Sequence[Opening]) -> list[Opening]:
    """Of several tickets, each says which ask it is for, and no sentence comes twice."""
    told: list[Opening] = []
    for at, (ask, opening) in enumerate(zip(asks, openings, strict=True)):
        if len(asks) == 1 or ask["plan"].action != "ticket" or opening.echoes or ask["plan"].alert:
            told.append(opening)
            continue
        label = phrase("about-this", words=excerpt(ask["contact"].text, _LABEL_CHARACTERS))
        text = join(label, None if opening in openings[:at] else opening.text)
        told.append(replace(opening, text=text, echoes=True))
    return told


async def _hold(work: Casework, _: Opening) -> None:
    """The ticket and the holding line, which begins with the advice if there is a hazard."""
    plan, subject, life = work.ask["plan"], work.ask["subject"], await work.file()
    assert plan.hold
    reference, is_hazard = (await work.get_ticket(life)).reference, plan.hold == "safety"
    if life.review and (is_hazard or outranks(plan.hold, life.review.reason)):
        await notices.tell_supervisors(life, "graver", work.entry_ids[0], work.entry_ids)
    await life.apply(Held(plan.hold))
    holding = phrase(
        "held-already" if life.review else "held", reference=reference, urgent=is_hazard
    )
    if is_hazard:
        is_summoned = life.review and subject.reading.wants_person
        work.say(
            work.safety_reply(join(holding, phrase("alerted-manager") if is_summoned else None))
        )
    else:
        # Nothing recalled is quoted here: what to say about it is the supervisor's to approve.
        repeats = plan.hold == "repeat" and plan.returning
        sorry = phrase("sorry-keeps-happening") if repeats else sympathy(subject)
        work.say(work.reply("holding", join(sorry, holding, work.office.closed_notice())))


async def _ignore(work: Casework, _: Opening) -> None:
    pass


async def _greet(work: Casework, _: Opening) -> None:
    subject = work.ask["subject"]
    is_parting = subject.case or "signs_off" in subject.reading.manner
    words = phrase("parting" if is_parting else "greeting")
    work.say(
        work.reply(
            "greeting", phrase("i-am-a-bot") if "asks_if_bot" in subject.reading.manner else words
        )
    )


async def _history(work: Casework, _: Opening) -> None:
    contact, wants_erasure = work.ask["contact"], work.ask["subject"].reading.intent == "erasure"
    in_place = contact.audience == "dm" and not wants_erasure
    channel, thread_ts = contact.thread if in_place else (None, None)
    to = Address(channel, thread_ts, contact.user_id)
    await outbox.add(work.conn, Kind.HISTORY, None, to, occasion=contact.lead.ts)
    if not in_place:
        work.say(work.reply("status", phrase("erasure-how" if wants_erasure else "history-sent")))


async def _clarify(work: Casework, opening: Opening) -> None:
    await (await work.file()).apply(QuestionAsked())
    work.say(work.reply("question", None, opening))


async def _ask_which(work: Casework, opening: Opening) -> None:
    await (await work.file()).apply(QuestionAsked())
    offered = [case.disclosed for case in work.ask["subject"].which_case[-_CHOICES:]][::-1]
    choices = {label: told.case_id for told in offered if (label := name_of(told, offered))}
    quotes = [told.problem.id for told in offered if told.problem]
    question = work.reply("question", None, replace(opening, quotes=quotes))
    work.say(replace(question, choices=choices or None))


async def _ticket(work: Casework, opening: Opening) -> None:
    subject, reading = work.ask["subject"], work.ask["subject"].reading
    fix_failed = reading.intent == "not_fixed" and subject.case and subject.case.fix_given
    is_guess = work.ask["plan"].returning and subject.link == "memory" and reading.vague
    assumed = is_guess and not (fix_failed or subject.question_case or work.ask["contact"].job)
    question = phrase("ask-same-fault") if assumed else opening.question
    await work.say_ticket(await work.file(), opening, question)


_ACTIONS: dict[Action, Callable[[Casework, Opening], Awaitable[object]]] = {
    "ignore": _ignore,
    "revise": _ignore,  # settling its message has put the edit on record
    "greet": _greet,
    "history": _history,
    "status": news.status,
    "recall": news.last_time,
    "attach": follow_ups.attach,
    "relay": follow_ups.relay,
    "pass_on": follow_ups.pass_on,
    "warn": follow_ups.warn,
    "confirm": follow_ups.confirm,
    "withdraw": follow_ups.withdraw,
    "merge": follow_ups.merge,
    "outage": outages.tell,
    "clarify": _clarify,
    "ask_which": _ask_which,
    "answer": advice.answer,
    "check": advice.check,
    "next_steps": advice.next_steps,
    "ticket": _ticket,
    "unlink": _ticket,
    "review": _hold,
}
