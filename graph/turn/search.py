"""Search: the article or passage that answers an ask, less what the customer has tried."""

from collections.abc import Sequence
from dataclasses import replace

from graph.knowledge.excerpts import excerpt_for
from graph.knowledge.html import as_markdown
from graph.knowledge.search import Found
from graph.language.attempts import has_list, steps_of, untried
from graph.language.catalogue import join
from graph.language.cues import is_question, tells_of_damage
from graph.language.faults import without_padding
from graph.language.names import words_shared
from graph.language.phrases import phrases, plain, sentences
from graph.services import Chat, Judge
from graph.state import Ask, Knowledge, Query, State
from graph.turn.shelf import Shelf, question_in
from kb.knowledge import articles, sources
from kb.sheets.article_sheet import starter_ids

_MOST_OF_IT = 0.6
_CLOSE = 0.495
_SHORT_STEP_WORDS = 12
# They have read it, and want its words explained or acted on.
_BEYOND_THE_PAGE = phrases(
    r"wh(?:at|ere)(?:s| is| are) (?:an?|the)|how (?:do|am) i|(?:can|could|may) (?:i|we) (?:have"
    r"|get)"
)


async def search_db(state: State, judge: Judge, chat: Chat | None = None) -> State:
    asks = state["asks"]
    return {"asks": [{**ask, "knowledge": await _knowledge(ask, judge, chat)} for ask in asks]}


async def _knowledge(ask: Ask, judge: Judge, chat: Chat | None) -> Knowledge:
    reading, tried = ask["subject"].reading, ask["understanding"].tried
    last = ask["recollection"].last_words
    if last and last.passage and reading.verdict == "failed":
        rest = _steps_left(last.passage, tried) or ()
        # "It holds on my phone's hotspot" is no attempt in so many words, and yet tells of one.
        text = ask["contact"].text
        return Knowledge(steps_left=[each for each in rest if not _is_mentioned(each, text)])
    if not _may_have_an_answer(ask):
        return Knowledge()
    found = _as_the_model_saw(ask, await look_up(ask, judge, chat))
    left = _steps_left(found.passage, tried)
    just_had = last and found.passage and found.passage in join(last.text, last.all_in_its_case)
    is_no_news = just_had or not found.source
    if is_no_news and (again := await _from_the_page_in_hand(ask, judge, chat)):
        return again
    explains = reading.verdict == "question" and found.tailored
    is_spent = left == [] or (just_had and not explains)  # they have tried it all, or just had it
    may_lose_data = ask["understanding"].mishap == "failing_drive" and has_list(found.passage)
    if is_spent or may_lose_data:
        return Knowledge(candidates=found.candidates)
    return replace(found, steps_left=left or ())


async def _from_the_page_in_hand(ask: Ask, judge: Judge, chat: Chat | None) -> Knowledge | None:
    """A further question may be answered in the page on their first."""
    subject, reading, last = ask["subject"], ask["subject"].reading, ask["recollection"].last_words
    case = subject.case or subject.after
    is_for_staff = reading.manner & {"asks_for_work", "asks_for_news", "wants_supplying"} or (
        "asks_timing" in reading.manner and not (case and case.was_answered)
    )
    only_asks = "has_a_question" in reading.manner and not is_for_staff
    if not (case and last and only_asks) or "fix" in last.kinds or reading.by_model:
        return None
    as_first_asked = ask["contact"].only(case.account, with_the_rest=False)
    found = await look_up({**ask, "contact": as_first_asked}, judge, chat)
    if found.source is None or has_list(found.passage):
        return None
    question = " ".join(filter(is_question, sentences(ask["contact"].text)))
    excerpt = await excerpt_for(judge.embedder, question, found.passage, case.account)
    was_pointed_to = any(last.all_in_its_case.count(each) > 1 for each in steps_of(found.passage))
    if excerpt is None or was_pointed_to or _BEYOND_THE_PAGE.search(plain(question)):
        return None
    is_sure = excerpt.is_sure and case.was_answered
    return replace(found, passage=excerpt.text, is_sure=is_sure, is_an_excerpt=True)


def _may_have_an_answer(ask: Ask) -> bool:
    subject, reading, case = ask["subject"], ask["subject"].reading, ask["subject"].case
    if reading.hold or ask["understanding"].urgent or subject.beside or subject.not_found:
        return False
    has_failed_others = subject.others_case and subject.others_case.is_ticketed
    if "wants_no_steps" in reading.manner or has_failed_others:
        return False
    if subject.is_widespread or (reading.language != "en" and not reading.by_model):
        return False
    if case and case.status == "advised":
        return reading.verdict in (None, "question") and "pleasantry" not in reading.manner
    if case and case.status != "asking":
        is_asked = reading.intent == "question" or "asks_what_to_try" in reading.manner
        return is_asked and not (case.incident or case.hold)
    # What passes for chatter is a question after all, if the desk has written its answer.
    may_ask = reading.intent in ("chatter", "fragment") and (
        reading.doubtful or "asks" in reading.manner
    )
    return reading.is_complaint or (may_ask and "pleasantry" not in reading.manner)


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
    if found.source is None or found.source.id not in starter_ids():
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
    """Goods, access and a call-out do, though a page may help meanwhile."""
    reading = ask["subject"].reading
    is_wanted = reading.intent == "request" or reading.manner >= {"asks_for_work", "possessive"}
    is_summoned = "asks_us_to_come" in reading.manner and reading.is_pressing
    is_of_a_job = reading.manner >= {"has_a_question", "about_the_work", "states_fault"}
    # General steps do not say whether it is worth mending, or book it in.
    is_beyond_steps = is_of_a_job and found.source is not None and found.source.id in starter_ids()
    return is_summoned or is_beyond_steps or (is_wanted and "wants_supplying" in reading.manner)


def _as_the_model_saw(ask: Ask, found: Knowledge) -> Knowledge:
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


def _steps_left(passage: str, tried: Sequence[str]) -> list[str] | None:
    """None if they have tried none of its steps."""
    steps = steps_of(passage) if tried else []
    left = untried(steps, tried)
    return None if left == steps else left


def _is_mentioned(step: str, text: str) -> bool:
    """To repeat what they have done annoys more than to leave a step to the technician."""
    return words_shared(text, step) >= (1 if len(step.split()) <= _SHORT_STEP_WORDS else 2)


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
