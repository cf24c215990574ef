"""Search: the article that answers a new problem, less what the customer has tried."""

from collections.abc import Sequence
from dataclasses import replace

from graph.knowledge.search import search
from graph.language.attempts import steps_of, untried, without_denials
from graph.services import Judge
from graph.state import Articles, Ask, State
from kb.knowledge import articles


async def search_db(state: State, judge: Judge) -> State:
    return {"asks": [{**ask, "articles": await _articles_for(ask, judge)} for ask in state["asks"]]}


async def _articles_for(ask: Ask, judge: Judge) -> Articles:
    subject, tried = ask["subject"], ask["understanding"].tried
    reading, case = subject.reading, subject.case
    if case and case.status == "advised" and tried:
        return await _less_what_was_tried(judge, Articles(case.article_id), tried)
    is_new = (case is None or case.status == "asking") and not (subject.beside or subject.not_found)
    if not (is_new and reading.is_complaint) or reading.hold or ask["understanding"].urgent:
        return Articles()
    found = await look_up(ask, judge, may_research=reading.by_model)
    return await _less_what_was_tried(judge, found, tried) if found.answer and tried else found


async def look_up(ask: Ask, judge: Judge, *, may_research: bool) -> Articles:
    subject, failed = ask["subject"], ask["recollection"].failed_articles
    reading, question = subject.reading, _question(ask)
    found = await search(judge.db, judge.embedder, question, reading.product, failed)
    candidates = [candidate.id for candidate in found.candidates]
    if reading.intent == "request" and "wants_supplying" in reading.manner:
        return Articles(candidates=candidates)
    answer = candidates[0] if found.band == "sure" else None
    is_own_and_clear = not (subject.others_case or reading.vague)
    if found.band == "unsure" and judge.researcher and may_research and is_own_and_clear:
        answer = (await judge.researcher.find(question, candidates, failed)).article_id
    return Articles(answer, candidates, related=found.band != "nothing")


async def _less_what_was_tried(judge: Judge, found: Articles, tried: Sequence[str]) -> Articles:
    async with judge.db.connection() as conn:
        article = await articles.get(conn, found.answer or "")
    steps = steps_of(article.fix) if article else []
    left = untried(steps, tried)
    if not left:
        return replace(found, answer=None)
    return replace(found, steps_left=left if left != steps else ())


def _question(ask: Ask) -> str:
    """A fault that is denied, or a remedy that was tried, would only draw its own article."""
    text, subject = ask["contact"].text, ask["subject"]
    if subject.others_case and subject.others_case.problem:
        return subject.others_case.problem.text
    problem = subject.case.disclosed.problem if subject.case else None
    if problem and subject.device_id and len(text.split()) <= 4:
        return f"{problem.text}\n{text}"  # the answer only says which device
    return without_denials(text) or text
