"""A customer's buttons. The first click counts, and goes to the inbox as their own words."""

from graph.desk.access import RefusedError
from graph.desk.events import FixJudged
from graph.desk.lifecycle import GoneError, Lifecycle
from graph.desk.office import Office
from graph.language.catalogue import phrase
from kb.cases import fixes
from kb.db import Connection
from kb.messaging import inbox, replies
from kb.messaging.inbox import Arrival
from kb.messaging.replies import Reply


async def judge_fix(
    conn: Connection, office: Office, reply_id: int, result: fixes.Result, by: str
) -> None:
    life, reply = await _claim(conn, office, reply_id, by, phrase("fix-not-yours"))
    if life.fix is None or life.fix.result:
        raise RefusedError(phrase("fix-answered"))
    await life.apply(FixJudged(result))
    words = phrase(f"button-{result}", kind=reply.kind)
    await _answer(life, reply, words, "fixed" if result == "worked" else "not_fixed", life.case.id)


async def choose_case(
    conn: Connection, office: Office, reply_id: int, case_id: int | None, by: str
) -> None:
    """With no case, it is something else."""
    life, reply = await _claim(conn, office, reply_id, by, phrase("choice-not-yours"))
    if life.case.status != "asking" or not reply.choices:
        raise RefusedError(phrase("fix-answered"))
    await replies.close_choices(conn, life.case.id)
    if case_id in reply.choices.values():
        await _answer(life, reply, phrase("this-one"), "this_one", case_id)
    else:
        await _answer(life, reply, phrase("button-something-else"), "other_problem", life.case.id)


async def _claim(
    conn: Connection, office: Office, reply_id: int, by: str, not_theirs: str
) -> tuple[Lifecycle, Reply]:
    seen = await replies.get(conn, reply_id)
    if not (seen and seen.case_id):
        raise GoneError
    if by != seen.user_id and not office.team().is_staff(by):
        raise RefusedError(not_theirs)
    life = await Lifecycle.of_case(conn, office, seen.case_id, by)
    return life, await replies.lock(conn, reply_id) or seen


async def _answer(
    life: Lifecycle, reply: Reply, words: str, intent: str, case_id: int | None
) -> None:
    answer = Arrival(
        channel=reply.channel or "",
        ts=f"{life.at.timestamp():.6f}",
        thread_ts=reply.thread_ts,
        user_id=reply.user_id,
        text=words,
        stated_intent=intent,
        case_id=case_id,
    )
    await inbox.add(life.conn, answer, life.at)
