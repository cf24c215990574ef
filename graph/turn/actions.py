"""What each action of a plan does."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from graph.desk import notices, replying
from graph.desk.events import FixGiven, FixJudged, Held, QuestionAsked, Settled, outranks
from graph.desk.lifecycle import Lifecycle
from graph.language.catalogue import join, phrase
from graph.memory.audience import Disclosure
from graph.state import Action, SupersededError
from graph.turn.casework import Casework
from graph.turn.openings import Opening, sympathy
from graph.turn.unlinking import separate
from kb.knowledge import articles
from kb.messaging import outbox
from kb.messaging.outbox import Address, Kind


async def carry_out(work: Casework, opening: Opening) -> None:
    await _ACTIONS[work.state["plan"].action](work, opening)


async def hold_case(work: Casework, _: Opening | None = None) -> Lifecycle:
    """The ticket and the holding line, which begins with the advice if there is a hazard."""
    plan, subject, life = work.state["plan"], work.state["subject"], await work.file()
    assert plan.hold
    reference, is_hazard = (await work.get_ticket(life)).reference, plan.hold == "safety"
    if life.review and (is_hazard or outranks(plan.hold, life.review.reason)):
        await notices.tell_supervisors(life, "graver", work.entry_ids[0], work.entry_ids)
    await life.apply(Held(plan.hold))
    holding = phrase(
        "held-already" if life.review else "held", reference=reference, urgent=is_hazard
    )
    if is_hazard:
        await work.say(work.reply("safety", f"{phrase('safety-advice')}\n\n{holding}"))
    else:
        # Nothing recalled is quoted here: what to say about it is the supervisor's to approve.
        repeats = plan.hold == "repeat" and plan.returning
        sorry = phrase("sorry-keeps-happening") if repeats else sympathy(subject)
        await work.say(work.reply("holding", join(sorry, holding, work.office.closed_notice())))
    return life


async def _ignore(work: Casework, _: Opening) -> None:
    pass


async def _greet(work: Casework, _: Opening) -> None:
    subject = work.state["subject"]
    is_parting = subject.case or "signs_off" in subject.reading.manner
    await work.say(work.reply("greeting", phrase("parting" if is_parting else "greeting")))


async def _history(work: Casework, _: Opening) -> None:
    contact = work.state["contact"]
    channel, thread_ts = contact.thread if contact.audience == "dm" else (None, None)
    to = Address(channel, thread_ts, contact.user_id)
    await outbox.add(work.conn, Kind.HISTORY, None, to, occasion=contact.lead.ts)
    if channel is None:
        await work.say(work.reply("status", phrase("history-sent")))


async def _status(work: Casework, _: Opening) -> None:
    subject, case = work.state["subject"], work.state["subject"].case
    told = subject.others_case or (case.disclosed if case else Disclosure())
    if case and case.status == "ticketed":
        await work.tell_owner(await work.file())
    passed_on = phrase("passed-on") if work.life and subject.reading.intent != "status" else None
    if ticket := told.ticket:
        bare = join(passed_on, replying.state_of(ticket, in_review=told.in_review))
        is_open = ticket.status == "open"
        outcomes = [e for e in told.lines if (e.kind, e.ticket) == ("outcome", ticket.reference)]
        quoted = outcomes[-1:] if case and not is_open else []
        opening = Opening(join(bare, *(e.text for e in quoted)), bare, [e.id for e in quoted])
        reply = work.reply("status", None, opening)
        await work.say(replace(reply, handler=ticket.assignee if is_open else None))
    elif case and told.reference:
        private = phrase("state-private", reference=told.reference, open=case.status == "ticketed")
        await work.say(work.reply("status", join(passed_on, private)))
    else:
        without = "state-asking" if case and case.status == "asking" else "state-no-ticket"
        await work.say(work.reply("status", phrase(without if case else "state-not-found")))


async def _attach(work: Casework, _: Opening) -> None:
    life = await work.file()
    await work.tell_owner(life)
    reference = life.open_ticket.reference if life.open_ticket else None
    await work.say(work.reply("receipt", phrase("noted", reference=reference)))


async def _revise(work: Casework, _: Opening) -> None:
    if work.state["subject"].case:
        await work.file()


async def _confirm(work: Casework, opening: Opening) -> None:
    case = work.state["subject"].case
    if case and case.status == "ticketed":  # only staff close it: the device may be on their bench
        return await _attach(work, opening)
    life, fix_given = await work.file(), bool(case and case.fix_given)
    await life.apply(Settled("confirmed" if fix_given else "withdrawn"))
    if fix_given:
        await life.apply(FixJudged("worked"))
        await replying.remember(
            life, "outcome", phrase("the-fix-worked"), work.state["contact"].thread
        )
    return await work.say(work.reply("receipt", phrase("glad")))


async def _unlink(work: Casework, _: Opening) -> None:
    work.life = await separate(await work.file(), work.state["subject"])
    await work.say_ticket(work.life, Opening(phrase("sorry-mix-up"), ""))


async def _clarify(work: Casework, opening: Opening) -> None:
    await (await work.file()).apply(QuestionAsked())
    await work.say(work.reply("question", None, opening))


async def _answer(work: Casework, opening: Opening) -> None:
    contact = work.state["contact"]
    article = await articles.get(work.conn, work.state["articles"].answer or "")
    if article is None or article.retired:
        raise SupersededError
    life = await work.file()
    await life.apply(FixGiven(article.id))
    assert life.fix
    if contact.mode == "live":  # a draft's fix is noted when it is approved
        await replying.remember(life, "tried", article.title, contact.thread)
    steps = f"{phrase('known-issue', title=article.title.rstrip('.'))}\n\n{article.fix}"
    reply = work.reply("fix", steps, opening)
    await work.say(replace(reply, fix_id=life.fix.id, afterword=phrase("did-it-work")))


async def _ticket(work: Casework, opening: Opening) -> None:
    subject, reading = work.state["subject"], work.state["subject"].reading
    fix_failed = reading.intent == "not_fixed" and subject.case and subject.case.fix_given
    assumed = subject.link == "memory" and reading.vague and not fix_failed
    await work.say_ticket(await work.file(), opening, phrase("ask-same-fault") if assumed else None)


_ACTIONS: dict[Action, Callable[[Casework, Opening], Awaitable[object]]] = {
    "ignore": _ignore,
    "greet": _greet,
    "history": _history,
    "status": _status,
    "attach": _attach,
    "revise": _revise,
    "confirm": _confirm,
    "unlink": _unlink,
    "clarify": _clarify,
    "answer": _answer,
    "ticket": _ticket,
    "review": hold_case,  # it joins the review that is pending
}
