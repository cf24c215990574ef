"""What a customer must do, or leave alone, while a hazard, a mishap or an incident waits."""

import re

from graph.language.catalogue import phrase
from graph.language.cues import is_question
from graph.language.first_steps import first_steps, further_steps
from graph.language.incidents import incident_in
from graph.language.phrases import phrases, plain
from graph.state import Ask

_STILL_WITH_THEM_SECONDS = 3 * 3600
_USING = phrases(
    r"us(?:e|ing)|charg(?:e|ing) it|keep|safe|rice|format|press",
    r"dry\w*|(?:turn|switch|plug)\w*|run(?:ning)?|try(?:ing)?",
)
_CLAUSE_END = re.compile(r"[,.!] |(?<=\?) ")
_STILL_ON = phrases(
    r"still (?:on|charging|plugged)|(?:turns|switches|comes) (?:back )?on|on charge"
)
_IS_OFF = phrases(r"(?<!not )unplugged|(?:turned|switched) it off|(?:its|it is) off(?= and|[,.])")
_TURNED_IT_ON = phrases(r"(?:turned|switched) it (?:back )?on")
_TRAVELLING = phrases(
    r"bus|train|car|travel\w*|(?:drive|carry|walk|post|send|bring) it|get it to you"
)
_ON_SOMETHING_SOFT = phrases(r"(?:on|in) (?:the|my|his|her) (?:bed|sofa|couch|carpet|duvet|bag)")
_A_STAND_IN = phrases(r"spare|loan\w*|borrow")
_AT_A_LOSS = phrases(
    r"what (?:should|do|can|must) (?:i|we) do(?=\W*$| now| next| first)|what now|what next"
)
_TEMPTATIONS = {"use_it", "irreversible", "blame"}
_ABOUT_THE_JOB = {"asks_for_a_call", "asks_price", "asks_timing", "asks_for_work"}


def for_a_hazard(ask: Ask) -> str:
    """The whole advice, unless this thread has had it and there is no further danger."""
    subject, reading = ask["subject"], ask["subject"].reading
    # In a language that we cannot read, the advice has to cover every danger.
    danger = reading.danger or ("unnamed" if reading.language == "en" else None)
    advice = phrase("safety-advice", danger=danger)
    is_held = subject.link == "thread" and subject.case and subject.case.hold == "safety"
    was_just_given = ask["recollection"].was_just_told(advice) and reading.danger != "harm"
    is_no_news = reading.language == "en" and (reading.danger is None or was_just_given)
    return phrase("safety-again") if (is_held or subject.beside) and is_no_news else advice


def while_it_waits(ask: Ask) -> str | None:
    """What holds for the whole wait need not be said twice running."""
    standing = _standing(ask)
    is_fresh = standing and not ask["recollection"].was_just_told(standing)
    return _called_for(ask) or (standing if is_fresh else None)


def _called_for(ask: Ask) -> str | None:
    """What these very words call for, however lately it was said."""
    case, words = ask["subject"].case, plain(ask["contact"].text)
    if case is None:
        return None
    asked = filter(is_question, _CLAUSE_END.split(words))
    is_tempted = ask["subject"].reading.concerns & _TEMPTATIONS or any(map(_USING.search, asked))
    if case.hold == "safety":
        return _for_a_held_hazard(words, is_tempted=bool(is_tempted))
    last = ask["recollection"].last_words
    if case.incident and (steps := further_steps(words, last.all_in_its_case if last else "")):
        return steps
    problem = _fresh_problem(ask)
    incident = incident_in(problem) if case.incident else None
    if incident and _AT_A_LOSS.search(words):
        return first_steps(incident, problem)
    is_of_another = _is_about_the_job(ask) or _A_STAND_IN.search(words)
    may_be_used = (is_tempted and not is_of_another) or _STILL_ON.search(words)
    is_prompted = ask["understanding"].mishap == "failing_drive"  # to format it, most often
    is_at_risk = (problem and may_be_used) or is_prompted or _TURNED_IT_ON.search(words)
    return phrase("first-aid-again", mishap=case.mishap) if case.mishap and is_at_risk else None


def _for_a_held_hazard(words: str, *, is_tempted: bool) -> str | None:
    if is_question(words) and _TRAVELLING.search(words):
        return phrase("safety-travel")
    if _ON_SOMETHING_SOFT.search(words):
        return phrase("safety-surface")
    return phrase("safety-reminder") if is_tempted else None


def _standing(ask: Ask) -> str | None:
    case, words = ask["subject"].case, plain(ask["contact"].text)
    is_heeded = _IS_OFF.search(words) and not _STILL_ON.search(words)
    is_due = case and case.hold == "safety" and case.status == "ticketed" and not is_heeded
    return phrase("safety-reminder") if is_due else None


def _is_about_the_job(ask: Ask) -> bool:
    return bool(ask["subject"].reading.manner & _ABOUT_THE_JOB)


def _fresh_problem(ask: Ask) -> str:
    """The first report, while the device is likely to be still in their hands."""
    case = ask["subject"].case
    problem = case and case.silence_seconds < _STILL_WITH_THEM_SECONDS and case.disclosed.problem
    return problem.text if problem else ""
