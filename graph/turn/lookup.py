"""The best page on an ask that this place may hear, and whether it is sure."""

from dataclasses import replace

from graph.knowledge.html import as_markdown
from graph.knowledge.search import Found
from graph.language.cues import tells_of_damage
from graph.language.faults import without_padding
from graph.services import Chat, Judge
from graph.state import Ask, Knowledge, Query
from graph.turn.shelf import Shelf, question_in
from kb.knowledge import articles, sources

_MOST_OF_IT = 0.6
_WISHES_FOR_STEPS = {"asks_how", "asks_what_to_try"}
_CLOSE = 0.495  # the likeness of a message and an article


async def look_up(ask: Ask, judge: Judge, chat: Chat | None = None) -> Knowledge:
    subject, failed = ask["subject"], ask["recollection"].failed_articles
    reading, question, asked = subject.reading, _question(ask), ask["understanding"].consultation
    shelf = Shelf(judge, chat, ask["contact"], ask["recollection"], asked.searches if asked else {})
    found = await shelf.find(Query(question, reading.product, internal=True))
    if sharper := await _by_its_matter(ask, shelf, found):
        question, found = sharper
    for_staff = Knowledge(candidates=found.candidates)
    if found.likely and found.candidates[0].internal and not await shelf.is_inside():
        found = await shelf.find(Query(question, reading.product, internal=False))
    may_research = asked and asked.view.search_further
    is_own_and_clear = (
        not (
            subject.others_case
            or reading.vague
            or reading.verdict
            or "wants_supplying" in reading.manner
        )
        and reading.is_complaint
    )
    if found.band != "sure" and judge.researcher and may_research and is_own_and_clear:
        article_ids = [each.id for each in found.candidates if each.file is None]
        named = (await judge.researcher.find(question, article_ids, failed)).article_id
        async with judge.db.connection() as conn:
            article = await articles.get(conn, named or "")
            chosen = next(iter(await sources.get_many(conn, [named or ""])), None)
        may_be_sent = chosen and (not chosen.internal or await shelf.is_inside())
        if article and may_be_sent and not article.staff_only:
            return replace(for_staff, source=chosen, passage=as_markdown(article.fix), is_sure=True)
    source = found.candidates[0] if found.likely else None
    best = replace(for_staff, source=source, passage=found.answer or "")
    if found.band == "sure" and not _takes_a_person(ask, best):
        return replace(best, is_sure=True)
    return replace(best, is_close=await _is_close(judge, question, best))


async def _is_close(judge: Judge, question: str, found: Knowledge) -> bool:
    """Only a starter article is asked this, as it is the one kind that may be about anything."""
    if found.source is None or not found.is_a_starter:
        return False
    texts = [without_padding(question) or question, f"{found.source.title}. {found.passage}"]
    theirs, ours = await judge.embedder.embed(texts)
    return float(theirs @ ours) >= _CLOSE


async def _by_its_matter(ask: Ask, shelf: Shelf, found: Found) -> tuple[str, Found] | None:
    """The story around a fault dilutes it. Left out, it may make the same article sure."""
    reading, best = ask["subject"].reading, next(iter(found.candidates), None)
    if found.band == "sure" or not (reading.matter and best and best.relevant and not best.file):
        return None
    text = ask["contact"].text
    is_most_of_it = len(reading.matter) > _MOST_OF_IT * len(text)
    has_a_cause = ask["understanding"].mishap or tells_of_damage(text)
    if is_most_of_it or has_a_cause or ask["subject"].others_case:
        return None
    again = await shelf.find(Query(reading.matter, reading.product, internal=True))
    is_surer = any(e.id == best.id and e.score > best.score for e in again.candidates[:1])
    return (reading.matter, again) if is_surer else None


def _takes_a_person(ask: Ask, found: Knowledge) -> bool:
    """Goods, access, a part and a call-out do, though a page may help meanwhile."""
    reading, case = ask["subject"].reading, ask["subject"].case
    is_wanted = reading.intent == "request" or reading.manner >= {"asks_for_work", "possessive"}
    is_summoned = "asks_us_to_come" in reading.manner and reading.is_pressing
    is_of_a_job = reading.manner >= {"has_a_question", "about_the_work", "states_fault"}
    # General steps do not say whether it is worth mending, book it in, or beat a deadline.
    is_of_a_job |= (
        bool(case and case.disclosed.reference) and not reading.manner & _WISHES_FOR_STEPS
    )
    is_against_the_clock = reading.is_pressing and reading.need
    is_beyond_steps = found.is_a_starter and bool(is_of_a_job or is_against_the_clock)
    is_supplied = "needs_a_part" in reading.manner or (
        is_wanted and "wants_supplying" in reading.manner
    )
    return is_summoned or is_beyond_steps or is_supplied


def as_the_model_saw(ask: Ask, found: Knowledge) -> Knowledge:
    """A checked answer makes its pages sure. An opening says that none of those shown will do."""
    asked, draft = ask["understanding"].consultation, ask["understanding"].draft
    if asked is None or draft is None or _takes_a_person(ask, found):
        return found
    if not draft.sources:
        was_shown = found.source and found.source.id in asked.pages
        return (
            replace(found, is_sure=False) if was_shown and not asked.view.search_further else found
        )
    main, *further = (asked.pages[each] for each in draft.sources)
    return Knowledge(
        candidates=found.candidates,
        source=main.source,
        passage=main.text,
        is_sure=True,
        tailored=draft.text,
        further_sources=[page.source for page in further],
    )


def _question(ask: Ask) -> str:
    text, subject = ask["contact"].text, ask["subject"]
    if subject.others_case and subject.others_case.problem:
        return subject.others_case.problem.text
    is_of_the_case = "asks_what_to_try" in subject.reading.manner
    if subject.case and subject.case.status != "asking" and is_of_the_case:
        return subject.case.account
    problem = (
        subject.case.disclosed.problem if subject.case and subject.case.status == "asking" else None
    )
    if problem and subject.device_id and len(text.split()) <= 4:
        return f"{problem.text}\n{text}"  # the answer only says which device
    return subject.reading.translation or question_in(text, subject.reading)
