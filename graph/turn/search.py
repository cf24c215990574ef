"""Search: the article or passage that answers an ask, less what the customer has tried."""

from collections.abc import Sequence
from dataclasses import replace

from graph.knowledge.excerpts import excerpt_for
from graph.language.attempts import has_list, steps_of, untried
from graph.language.catalogue import join
from graph.language.names import words_shared
from graph.services import Chat, Judge
from graph.state import Ask, Knowledge, State
from graph.turn.lookup import as_the_model_saw, look_up

_SHORT_STEP_WORDS = 12
_FOR_STAFF = {"asks_for_work", "asks_for_news", "wants_supplying", "wants_it_explained"}


async def search_db(state: State, judge: Judge, chat: Chat | None = None) -> State:
    asks = state["asks"]
    return {"asks": [{**ask, "knowledge": await _knowledge(ask, judge, chat)} for ask in asks]}


async def _knowledge(ask: Ask, judge: Judge, chat: Chat | None) -> Knowledge:
    reading, tried = ask["subject"].reading, ask["understanding"].tried
    last = ask["recollection"].last_words
    if last and last.passage and reading.verdict == "failed":
        # "It holds on my phone's hotspot" is no attempt in so many words, and yet tells of one.
        text, (first, *others) = ask["contact"].text, steps_of(last.passage) or [""]
        has_begun = not tried and _is_mentioned(first, text)
        rest = others if has_begun else _steps_left(last.passage, tried) or ()
        return Knowledge(steps_left=[each for each in rest if not _is_mentioned(each, text)])
    if not _may_have_an_answer(ask):
        return Knowledge()
    found = as_the_model_saw(ask, await look_up(ask, judge, chat))
    left = _steps_left(found.passage, tried)
    just_had = last and found.passage and found.passage in join(last.text, last.all_in_its_case)
    is_no_news = just_had or not found.source
    if is_no_news and (again := await _from_the_page_in_hand(ask, judge, chat)):
        return again
    explains = reading.verdict == "question" and found.tailored
    is_spent = left == [] or (just_had and not explains)  # they have tried it all, or just had it
    mishap = ask["understanding"].mishap
    # General steps would have them switch it on, or try it again.
    may_do_harm = mishap and (
        found.is_a_starter or (mishap == "failing_drive" and has_list(found.passage))
    )
    if is_spent or may_do_harm or (not found.is_sure and _had_before(ask, found)):
        return Knowledge(candidates=found.candidates)
    # What has got wet or is failing needs a person, whatever a page says to do meanwhile.
    is_sure = found.is_sure and not mishap
    return replace(found, steps_left=left or (), is_sure=is_sure)


def _had_before(ask: Ask, found: Knowledge) -> bool:
    given = (line for case in ask["recollection"].cases for line in case.disclosed.lines)
    return any(found.source and (e.kind, e.text) == ("tried", found.source.name) for e in given)


async def _from_the_page_in_hand(ask: Ask, judge: Judge, chat: Chat | None) -> Knowledge | None:
    """A further question may be answered in the page on their first."""
    subject, reading, last = ask["subject"], ask["subject"].reading, ask["recollection"].last_words
    case = subject.case or subject.after
    is_for_staff = reading.manner & _FOR_STAFF or (
        "asks_timing" in reading.manner and not (case and case.was_answered)
    )
    only_asks = "has_a_question" in reading.manner and not is_for_staff
    first = case.disclosed.problem if case and only_asks else None
    if not (case and first and last) or "fix" in last.kinds or reading.by_model:
        return None
    as_first_asked = ask["contact"].only(first.text, with_the_rest=False)
    found = await look_up({**ask, "contact": as_first_asked}, judge, chat)
    if found.source is None or has_list(found.passage):
        return None
    excerpt = await excerpt_for(judge.embedder, ask["contact"].text, found.passage, first.text)
    was_pointed_to = any(last.all_in_its_case.count(each) > 1 for each in steps_of(found.passage))
    if excerpt is None or was_pointed_to:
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


def _steps_left(passage: str, tried: Sequence[str]) -> list[str] | None:
    """None if they have tried none of its steps."""
    steps = steps_of(passage) if tried else []
    left = untried(steps, tried)
    return None if left == steps else left


def _is_mentioned(step: str, text: str) -> bool:
    """To repeat what they have done annoys more than to leave a step to the technician."""
    return words_shared(text, step) >= (1 if len(step.split()) <= _SHORT_STEP_WORDS else 2)
