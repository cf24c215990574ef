"""Search: the article or passage that answers an ask, less what the customer has tried."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from graph.knowledge.html import as_markdown
from graph.knowledge.search import search
from graph.language.attempts import steps_of, untried, without_denials
from graph.services import Chat, Judge
from graph.state import Ask, Contact, Knowledge, State
from kb.knowledge import articles, sources


async def search_db(state: State, judge: Judge, chat: Chat | None = None) -> State:
    asks = state["asks"]
    return {"asks": [{**ask, "knowledge": await _knowledge(ask, judge, chat)} for ask in asks]}


async def _knowledge(ask: Ask, judge: Judge, chat: Chat | None) -> Knowledge:
    reading, tried = ask["subject"].reading, ask["understanding"].tried
    last = ask["recollection"].last_words
    if last and last.passage and reading.verdict == "failed":
        return Knowledge(steps_left=_steps_left(last.passage, tried) or ())
    if not _may_have_an_answer(ask):
        return Knowledge()
    found = await look_up(ask, judge, chat, may_research=reading.by_model)
    left = _steps_left(found.passage, tried)
    if left == [] or (last and last.passage and last.passage.startswith(found.passage)):
        return Knowledge(candidates=found.candidates)  # they have tried it all, or just had it
    return replace(found, steps_left=left or ())


def _may_have_an_answer(ask: Ask) -> bool:
    subject, reading, case = ask["subject"], ask["subject"].reading, ask["subject"].case
    if reading.hold or ask["understanding"].urgent or subject.beside or subject.not_found:
        return False
    if reading.language != "en" and not reading.by_model:
        return False
    if case and case.status == "advised":
        return reading.verdict in (None, "question") and "pleasantry" not in reading.manner
    if case and case.status != "asking":
        return reading.intent == "question"
    # What passes for chatter is a question after all, if the desk has written its answer.
    may_ask = reading.intent in ("chatter", "fragment") and (
        reading.doubtful or "asks" in reading.manner
    )
    return reading.is_complaint or (may_ask and "pleasantry" not in reading.manner)


async def look_up(
    ask: Ask, judge: Judge, chat: Chat | None = None, *, may_research: bool = False
) -> Knowledge:
    subject, failed = ask["subject"], ask["recollection"].failed_articles
    reading, question = subject.reading, _question(ask)
    searching = partial(
        search, judge.db, judge.embedder, question, reading.product, failed, context=_context(ask)
    )
    found = await searching(internal=True)
    for_staff = Knowledge(candidates=found.candidates)
    if found.likely and found.candidates[0].internal and not await _is_inside(ask["contact"], chat):
        found = await searching(internal=False)
    is_own_and_clear = (
        not (
            subject.others_case
            or reading.vague
            or reading.verdict
            or "wants_supplying" in reading.manner
        )
        and reading.is_complaint
    )
    if found.band == "unsure" and judge.researcher and may_research and is_own_and_clear:
        article_ids = [each.id for each in found.candidates if each.file is None]
        named = (await judge.researcher.find(question, article_ids, failed)).article_id
        async with judge.db.connection() as conn:
            article = await articles.get(conn, named or "")
            chosen = next(iter(await sources.get_many(conn, [named or ""])), None)
        if article and chosen and (not chosen.internal or await _is_inside(ask["contact"], chat)):
            return replace(for_staff, source=chosen, passage=as_markdown(article.fix), is_sure=True)
    # Goods and access take a person, though a page on how to get them may help meanwhile.
    takes_a_person = reading.intent == "request" and "wants_supplying" in reading.manner
    source, is_sure = found.candidates[0] if found.likely else None, found.band == "sure"
    return replace(
        for_staff, source=source, passage=found.answer or "", is_sure=is_sure and not takes_a_person
    )


async def _is_inside(contact: Contact, chat: Chat | None) -> bool:
    """Whether an internal source may be quoted here."""
    return contact.audience != "shared" and (
        chat is None or await chat.is_colleague(contact.user_id)
    )


def _steps_left(passage: str, tried: Sequence[str]) -> list[str] | None:
    """None if they have tried none of its steps."""
    steps = steps_of(passage) if tried else []
    left = untried(steps, tried)
    return None if left == steps else left


def _question(ask: Ask) -> str:
    """A fault that is denied, or a remedy that was tried, would only draw its own article."""
    text, subject = ask["contact"].text, ask["subject"]
    if subject.others_case and subject.others_case.problem:
        return subject.others_case.problem.text
    problem = (
        subject.case.disclosed.problem if subject.case and subject.case.status == "asking" else None
    )
    if problem and subject.device_id and len(text.split()) <= 4:
        return f"{problem.text}\n{text}"  # the answer only says which device
    return text if subject.reading.intent == "question" else without_denials(text) or text


def _context(ask: Ask) -> str:
    """The customer's last words in this thread, which "and on a Mac?" leans on."""
    here = [case for case in ask["recollection"].cases if case.in_this_thread]
    said = [line.text for case in here for line in case.disclosed.lines if line.kind == "reported"]
    return said[-1] if said else ""
