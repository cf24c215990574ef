"""How the writer of a follow-up is told that it was heard, in words that fit what it was."""

from dataclasses import replace
from datetime import timedelta

from graph.desk.lifecycle import Lifecycle
from graph.engines.reading import Manner
from graph.language.catalogue import join, phrase
from graph.language.cues import is_question
from graph.turn import common_sense
from graph.turn.casework import Casework
from graph.turn.citing import cited, meanwhile
from kb.messaging.replies import NewReply

_NOTED: dict[Manner, str] = {
    "bereaved": "noted-loss",
    "worsens": "noted-worse",
    "persists": "noted-persists",
    "displeased": "noted-unhappy",
    "can_wait": "noted-can-wait",
}
_RELAYED: dict[Manner, str] = {
    "asks_price": "relayed-price",
    "asks_timing": "relayed-timing",
    "asks_for_work": "relayed-request",
}
_EARLY = timedelta(minutes=15)
_COMPLAINING = {"displeased", "worsens", "persists"}


def of_a_detail(work: Casework, life: Lifecycle) -> NewReply:
    precaution = work.precaution
    advice = join(work.answers_at_once(life), precaution)
    if work.ask["subject"].corrects_device:
        noted = phrase("device-corrected", product=life.case.product)
    elif life.ticket is None:
        noted = varied(work, phrase("noted", reference=None))
    elif work.ask["understanding"].was_thought_over:
        noted = phrase("noted-not-over", reference=life.ticket.reference)
    elif precaution:
        noted = phrase("noted-as-well", reference=life.ticket.reference)
    else:
        noted = varied(work, phrase(_noted(work, life), reference=life.ticket.reference))
    return work.reply("receipt", join(_comfort(work), advice, noted, _how_to_accept(work)))


def of_a_question(work: Casework, life: Lifecycle) -> NewReply:
    ticket, answers, advice = life.require_open(), work.answers_at_once(life), work.precaution
    is_glad = brings_good_news(work, life) and ticket.priority != "urgent"
    is_settled = answers and common_sense.settles_it(work.ask, ticket)
    is_alerted = work.ask["plan"].alert and work.may_speak_of_the_case
    words = join(
        _comfort(work),
        answers,
        phrase("good-news") if is_glad else advice,
        None if is_settled else _relayed(work, is_answered=bool(answers or advice)),
        phrase("alerted-urgent") if is_alerted else work.priority_line,
        _how_to_accept(work),
    )
    return _with_what_is_on_file(work, work.reply("receipt", words))


def of_a_late_question(work: Casework, life: Lifecycle) -> NewReply:
    """One that comes after its ticket has closed."""
    relayed = varied(work, phrase("relayed-closed", reference=life.dossier.reference))
    reply = work.reply("receipt", join(work.answers_at_once(life), relayed))
    return _with_what_is_on_file(work, reply)


def brings_good_news(work: Casework, life: Lifecycle) -> bool:
    """A hazard or a spill that has been switched off sounds like a cure, and is none."""
    is_incurable = life.case.hold or "mishap" in life.require_open().grounds
    sounds_so = work.ask["subject"].reading.manner >= {"sounds_cured", "is_glad"}
    return sounds_so and not (is_incurable or life.case.category == "request")


def varied(work: Casework, words: str) -> str:
    return phrase("relayed-too") if work.ask["recollection"].was_just_told(words) else words


def _comfort(work: Casework) -> str | None:
    return phrase("sorry-shaken") if "shaken" in work.ask["subject"].reading.manner else None


def _noted(work: Casework, life: Lifecycle) -> str:
    reading = work.ask["subject"].reading
    manner = frozenset() if life.case.hold else reading.manner
    general = "noted-thanks" if "thanks_staff" in reading.concerns else None
    if life.open_ticket:
        general = general or "noted"
        # It cannot be "still not right" before anything has been tried, or any time has gone by.
        is_early = (
            life.at - life.open_ticket.opened_at < _EARLY and not work.ask["understanding"].tried
        )
        manner -= {"persists"} if is_early else set()
    elif "misread" in reading.concerns:
        return "noted-closed"
    elif "untroubled" in reading.manner and not reading.doubtful:
        general, manner = general or "noted-closed", manner - _COMPLAINING
    else:
        general = "noted-unsure"
    return next((name for each, name in _NOTED.items() if each in manner), general)


def _relayed(work: Casework, *, is_answered: bool) -> str:
    manner, text = work.ask["subject"].reading.manner, work.ask["contact"].text
    unanswered = "relayed" if is_question(text) else "relayed-news"
    general = "relayed-as-well" if is_answered else unanswered
    name = next((name for each, name in _RELAYED.items() if each in manner), general)
    if name in ("relayed-price", "relayed-timing") and common_sense.questions_in(work.ask) > 1:
        name = general  # to name one question would seem to drop the other
    return varied(work, common_sense.errand_in(work.ask) or phrase(name))


def _with_what_is_on_file(work: Casework, reply: NewReply) -> NewReply:
    if (found := work.ask["knowledge"]).answer:
        passage = f"{phrase('page-answers')}\n\n{cited(found, names_an_article=True)}"
        return replace(reply, passage=passage)
    return replace(reply, passage=meanwhile(found, work.ask["subject"]))


def _how_to_accept(work: Casework) -> str | None:
    """Words accept no quote, and its customer may think that they do."""
    case, how = work.ask["subject"].case, phrase("go-ahead-by-button")
    is_needless = is_question(work.ask["contact"].text) and work.ask["recollection"].was_just_told(
        how
    )
    return how if case and case.awaits_acceptance and not is_needless else None
