"""What each action of a plan does."""

from collections.abc import Awaitable, Callable
from uuid import UUID

from graph import wording
from graph.casework import Casework
from graph.desk import notices
from graph.engines.local.asides import signs_off
from graph.filing import Filed, file_messages
from graph.openings import Opening
from graph.policy import outranks
from graph.state import Action, SupersededError, subject_case, text_of
from graph.unlinking import separate
from kb import articles, cases, entries, fixes, outbox, reviews
from kb.entries import Kind
from kb.inbox import time_of
from kb.outbox import Address
from kb.tickets import Ticket


async def carry_out(work: Casework, opening: Opening) -> None:
    await _ACTIONS[work.state["plan"]["action"]](work, opening)


async def hold_case(work: Casework) -> tuple[Filed, Ticket]:
    """The ticket and the holding line, which begins with the advice if there is a hazard."""
    reason, case = work.state["plan"]["hold"], subject_case(work.state)
    filed = await _file(work)
    ticket = await work.get_ticket(filed)
    if reason != "repeat" and outranks(reason, case["hold"] if case else None):
        await cases.update(work.conn, filed.case_id, hold=reason)
    waiting = bool(case and case["in_review"])
    holding = wording.holding(ticket.reference, urgent=reason == "safety", waiting=waiting)
    if reason == "safety":
        await work.say(
            work.reply("safety", None, f"{wording.SAFETY_ADVICE}\n\n{holding}", firm=True)
        )
    else:
        # Nothing recalled is quoted here: what to say about it is the supervisor's to approve.
        sorry = wording.sympathy(work.state["reading"], work.state["subject"]["frustration"])
        if reason == "repeat" and work.state["plan"]["returning"]:
            sorry = wording.KEEPS_HAPPENING
        rest = wording.join(sorry, holding, work.reopening())
        await work.say(work.reply("holding", None, rest, firm=True))
    return filed, ticket


async def _file(work: Casework) -> Filed:
    work.filed = await file_messages(work.conn, work.state)
    return work.filed


async def _ignore(work: Casework, _: Opening) -> None:
    pass


async def _greet(work: Casework, _: Opening) -> None:
    is_parting = subject_case(work.state) or signs_off(text_of(work.state["contact"]))
    words = wording.AT_YOUR_SERVICE if is_parting else wording.GREETING
    await work.say(work.reply("greeting", None, words))


async def _history(work: Casework, _: Opening) -> None:
    contact = work.state["contact"]
    in_dm = contact["audience"] == "dm"
    thread_ts = contact["lead"]["thread_ts"] if in_dm else None
    to = Address(contact["channel"] if in_dm else None, thread_ts, contact["user_id"])
    await outbox.add(work.conn, "history", None, to, occasion=contact["lead"]["ts"])
    if not in_dm:
        await work.say(work.reply("status", None, wording.HISTORY_SENT))


async def _status(work: Casework, _: Opening) -> None:
    case, colleagues = subject_case(work.state), work.state["subject"]["colleagues_ticket"]
    ticket = colleagues or (case["ticket"] if case else None)
    if case and case["status"] == "ticketed":
        await work.tell_owner(await _file(work))
    if ticket is None:
        words = wording.state_without_ticket(case) if case else wording.NOTHING_ON_RECORD
        await work.say(work.reply("status", None, words))
        return
    bare = wording.ticket_state(ticket, in_review=bool(case and case["in_review"]))
    if work.filed and work.state["reading"]["intent"] != "status":
        bare = wording.join(wording.PASSED_ON, bare)
    lines = case["lines"] if case and not ticket["open"] else []
    endings = [
        ln for ln in lines if ln["kind"] == "outcome" and ln["ticket"] == ticket["reference"]
    ]
    told = Opening(
        wording.join(bare, *(line["text"] for line in endings[-1:])),
        bare,
        [UUID(line["id"]) for line in endings[-1:]],
    )
    handler = ticket["assignee"] if ticket["open"] else None
    await work.say(work.reply("status", told, None, handler=handler))


async def _attach(work: Casework, _: Opening) -> None:
    filed = await _file(work)
    await work.tell_owner(filed)
    reference = filed.open_ticket.reference if filed.open_ticket else None
    await work.say(work.reply("receipt", None, wording.passed_on(reference)))


async def _revise(work: Casework, _: Opening) -> None:
    if subject_case(work.state):
        await _file(work)


async def _confirm(work: Casework, _: Opening) -> None:
    filed = await _file(work)
    if ticket := filed.open_ticket:
        # Only staff close a ticket: the device may be on their bench.
        await work.tell_owner(filed)
        await work.say(work.reply("receipt", None, wording.passed_on(ticket.reference)))
        return
    case = subject_case(work.state)
    fix_given = bool(case and case["fix_given"])
    outcome = "confirmed" if fix_given else "withdrawn"
    await cases.update(work.conn, filed.case_id, status="closed", outcome=outcome)
    if fix_given:
        await fixes.settle(work.conn, filed.case_id, "worked")
        await _note(work, filed, "outcome", "The suggested fix worked.")
        await outbox.refresh_case(work.conn, filed.case_id)
    await work.say(work.reply("receipt", None, wording.GLAD))


async def _unlink(work: Casework, _: Opening) -> None:
    work.filed = await separate(work.conn, work.office, work.state, await _file(work))
    ticket = await work.get_ticket(work.filed)
    news = await work.ticket_news(ticket, opened=work.filed.open_ticket is None)
    rest = wording.join(wording.SORRY_FOR_MIX_UP, news)
    await work.say(work.reply("ticket", None, rest, handler=ticket.assignee))


async def _clarify(work: Casework, opening: Opening) -> None:
    filed, case = await _file(work), subject_case(work.state)
    asked = case["questions_asked"] if case else 0
    await cases.update(work.conn, filed.case_id, questions_asked=asked + 1)
    await work.say(work.reply("question", opening, None))


async def _answer(work: Casework, opening: Opening) -> None:
    article = await articles.get(work.conn, work.state["articles"]["answer"] or "")
    if article is None or article.retired:
        raise SupersededError
    filed = await _file(work)
    await cases.update(work.conn, filed.case_id, status="advised")
    fix_id = await fixes.add(work.conn, filed.case_id, article.id, work.office.now())
    if work.state["contact"]["mode"] == "live":  # a draft's fix is noted when it is approved
        await _note(work, filed, "tried", article.title)
    steps = wording.fix(article.title, article.fix)
    await work.say(work.reply("fix", opening, steps, fix_id=fix_id, afterword=wording.DID_IT_WORK))


async def _ticket(work: Casework, opening: Opening) -> None:
    filed, state = await _file(work), work.state
    ticket = await work.get_ticket(filed)
    news = await work.ticket_news(ticket, opened=filed.open_ticket is None)
    reading, case = state["reading"], subject_case(state)
    fix_failed = reading["intent"] == "not_fixed" and case and case["fix_given"]
    assumed = state["subject"]["link"] == "memory" and reading["vague"] and not fix_failed
    afterword = wording.join(work.reopening(), wording.SAME_FAULT if assumed else None)
    reply = work.reply(
        "ticket", opening, news, handler=ticket.assignee, afterword=afterword or None
    )
    await work.say(reply)


async def _join_review(work: Casework, _: Opening) -> None:
    filed = (await hold_case(work))[0]
    review = await reviews.pending_for(work.conn, filed.case_id)
    if review is None:  # decided a moment ago, so this report needs one of its own
        raise SupersededError
    if outranks(work.state["plan"]["hold"], review.reason):
        await reviews.update(work.conn, review.id, reason=work.state["plan"]["hold"])
        to = notices.supervisors_addresses(work.office.team())
        occasion, said = str(filed.entry_ids[0]), [str(each) for each in filed.entry_ids]
        await notices.tell(work.conn, to, filed.case_id, "graver", occasion, entries=said)


async def _note(work: Casework, filed: Filed, kind: Kind, text: str) -> None:
    contact = work.state["contact"]
    await entries.add(
        work.conn,
        filed.case_id,
        kind,
        text,
        time_of(contact["messages"][-1]["ts"]),
        channel=contact["channel"],
        thread_ts=contact["lead"]["thread_ts"],
        said_in_public=contact["audience"] == "public",
    )


_ACTIONS: dict[Action, Callable[[Casework, Opening], Awaitable[None]]] = {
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
    "review": _join_review,
}
