"""Search: the article that answers a new problem, if there is one."""

from graph.knowledge.search import search_articles
from graph.services import Judge
from graph.state import Articles, State


async def search_db(state: State, judge: Judge) -> State:
    reading, case = state["subject"].reading, state["subject"].case
    is_new = case is None or case.status == "asking"
    if is_new and reading.is_complaint and not reading.hold:
        return {"articles": await look_up(state, judge, may_research=reading.by_model)}
    return {"articles": Articles()}


async def look_up(state: State, judge: Judge, *, may_research: bool) -> Articles:
    subject, failed = state["subject"], state["recollection"].failed_articles
    reading, question = subject.reading, _question(state)
    found = await search_articles(judge.db, judge.embedder, question, reading.product, failed)
    candidates = [candidate.id for candidate in found.candidates]
    if reading.intent == "request" and "wants_supplying" in reading.manner:
        return Articles(candidates=candidates)
    answer = candidates[0] if found.band == "sure" else None
    is_own_and_clear = not (subject.others_case or reading.vague)
    if found.band == "unsure" and judge.researcher and may_research and is_own_and_clear:
        answer = (await judge.researcher.find(question, candidates, failed)).article_id
    return Articles(answer, candidates, related=found.band != "nothing")


def _question(state: State) -> str:
    text, subject = state["contact"].text, state["subject"]
    if subject.others_case and subject.others_case.problem:
        return subject.others_case.problem.text
    problem = subject.case.disclosed.problem if subject.case else None
    if problem and subject.device_id and len(text.split()) <= 4:
        return f"{problem.text}\n{text}"  # the answer only says which device
    return text
