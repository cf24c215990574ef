"""What a customer must do, or leave alone, while a hazard, a mishap or an incident waits."""

from graph.language.catalogue import phrase
from graph.language.incidents import incident_in, tells_of_credentials
from graph.language.mishaps import mishap_in
from graph.language.phrases import phrases, plain
from graph.state import Ask

_STILL_WITH_THEM_SECONDS = 3 * 3600
_USING = phrases(
    r"us(?:e|ing)|charg(?:e|ing) it|keep|safe|rice|dry\w*|(?:turn|switch|plug)\w*",
    r"run(?:ning)?|try(?:ing)?",
)
_MONEY_EXPOSED = phrases(
    r"(?:gave|given|put|typed|entered|told|read|sent|open(?:ed)?|(?:log|sign)\w* in ?to)"
    r"(?: \w+){0,3} (?:card|bank(?:ing)?)|(?:i|we) (?:\w+ )?(?:paid|transferred)"
)
_MONEY_IS_SAFE = phrases(
    r"(?:ring|rang|call|phon|told|contact|spok)\w*(?: to)? (?:the|my|our) bank|frozen?|cancelled",
    r"(?:not|never|no|\w+nt)(?: \w+){0,2} (?:give|gave|put|type|enter|open|pay|paid)\w*",
)
_LET_THEM_IN = phrases(
    r"(?<!not )(?<!nt )(?<!never )(?:approved|did approve|accepted) (?:it|one|the|an?)",
    r"(?:is|was|s) (?:\w+ )?moving the (?:mouse|arrow|cursor|pointer)",
)
_STILL_ON = phrases(r"still on|(?:turns|switches|comes) (?:back )?on|on charge")
_TURNED_IT_ON = phrases(r"(?:turned|switched) it (?:back )?on")
_AT_A_LOSS = phrases(r"what (?:should|do|can|must) (?:i|we) do|what now|what next")
_ABOUT_THE_JOB = {"asks_for_a_call", "asks_price", "asks_timing", "asks_for_work", "may_cancel"}


def for_a_hazard(ask: Ask) -> str:
    """The whole advice, unless this thread has had it and there is no further danger."""
    subject, reading, last = ask["subject"], ask["subject"].reading, ask["recollection"].last_words
    advice = phrase("safety-advice", danger=reading.danger)
    is_held = subject.link == "thread" and subject.case and subject.case.hold == "safety"
    was_just_given = last and advice in last.text and reading.danger != "harm"
    is_no_news = reading.language == "en" and (reading.danger is None or was_just_given)
    return phrase("safety-again") if (is_held or subject.beside) and is_no_news else advice


def called_for(ask: Ask) -> str | None:
    """What these very words call for, however lately it was said."""
    case, words = ask["subject"].case, plain(ask["contact"].text)
    if case is None:
        return None
    is_tempted = "asks" in ask["subject"].reading.manner and _USING.search(words)
    if case.hold == "safety":
        return phrase("safety-reminder") if is_tempted else None
    if case.is_urgent and _MONEY_EXPOSED.search(words) and not _MONEY_IS_SAFE.search(words):
        return phrase("ring-the-bank")
    problem = _fresh_problem(ask)
    incident = incident_in(problem) if case.is_urgent else None
    may_be_one = incident or (case.is_urgent and tells_of_credentials(problem))
    if may_be_one and _LET_THEM_IN.search(words):
        return phrase("incident-advice", incident="compromised_account")
    if incident and _AT_A_LOSS.search(words):
        return phrase("incident-advice", incident=incident)
    if _TURNED_IT_ON.search(words) and case.status == "ticketed" and case.disclosed.problem:
        return _first_aid(case.disclosed.problem.text)  # however long ago, it is in their hands
    is_at_risk = (is_tempted and not _is_about_the_job(ask)) or _STILL_ON.search(words)
    return _first_aid(problem) if is_at_risk else None


def _first_aid(problem: str) -> str | None:
    mishap = mishap_in(problem)
    return phrase("first-aid", mishap=mishap) if mishap else None


def standing(ask: Ask) -> str | None:
    """What holds for the whole wait, and so need not be said twice running."""
    case, manner = ask["subject"].case, ask["subject"].reading.manner
    if case and case.hold == "safety":
        return phrase("safety-reminder")
    is_about_it = "asks" in manner and manner & {"refers_back", "about_the_work"}
    problem = _fresh_problem(ask) if is_about_it and not _is_about_the_job(ask) else ""
    incident = incident_in(problem)
    if incident in (None, "stolen_device"):
        return None
    return phrase("incident-reminder", incident=incident)


def _is_about_the_job(ask: Ask) -> bool:
    return bool(ask["subject"].reading.manner & _ABOUT_THE_JOB)


def _fresh_problem(ask: Ask) -> str:
    """The first report, while the device is likely to be still in their hands."""
    case = ask["subject"].case
    problem = case and case.silence_seconds < _STILL_WITH_THEM_SECONDS and case.disclosed.problem
    return problem.text if problem else ""
