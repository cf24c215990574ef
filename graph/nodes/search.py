"""search_db: the article that answers a new problem, if there is one."""

from graph.engines.local.cues import asks_for_provision
from graph.policy import is_complaint
from graph.search import search_articles
from graph.services import Judge
from graph.state import Articles, State, known_case, subject_case, text_of
from kb import dossiers


async def search_db(state: State, judge: Judge) -> State:
    reading, case = state["reading"], subject_case(state)
    is_new = case is None or case["status"] == "asking"
    if is_new and is_complaint(reading) and not reading["hold"]:
        return {"articles": await look_up(state, judge)}
    return {"articles": Articles(answer=None, candidates=[], related=False)}


async def look_up(state: State, judge: Judge) -> Articles:
    reading, failed = state["reading"], state["recollection"]["failed_articles"]
    question = await _question(state, judge)
    found = await search_articles(judge.db, judge.embedder, question, reading["product"], failed)
    candidates = [candidate.id for candidate in found.candidates]
    if reading["intent"] == "request" and asks_for_provision(question):
        return Articles(answer=None, candidates=candidates, related=False)
    answer = candidates[0] if found.band == "sure" else None
    # Not in a flood or an outage, when the local engine read it; nor with another's words.
    may_research = reading["engine"] == "gemini" and not state["subject"]["like_case_id"]
    if found.band == "unsure" and judge.researcher and may_research and not reading["vague"]:
        answer = (await judge.researcher.find(question, candidates, failed)).article_id
    return Articles(answer=answer, candidates=candidates, related=found.band != "nothing")


async def _question(state: State, judge: Judge) -> str:
    contact, subject = state["contact"], state["subject"]
    if subject["like_case_id"]:
        async with judge.db.connection() as conn:
            like = await dossiers.get(conn, subject["like_case_id"])
        if like and like.problem and like.problem.channel == contact["channel"]:
            return like.problem.text
    asking = known_case(state, subject["case_id"])
    if asking and subject["device_id"] and len(text_of(contact).split()) <= 4:
        return f"{asking['account']}\n{text_of(contact)}"  # the answer only says which device
    return text_of(contact)
