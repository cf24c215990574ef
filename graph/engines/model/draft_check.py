"""Whether a model's draft says only what its sources and the records back.

The checks lean towards refusing, since a refused draft costs no more than the local engine's
stiffer words. One in another language is checked both as written and in the model's English.
"""

from dataclasses import dataclass
from typing import Self

from graph.engines.consultation import Situation
from graph.engines.model import claims
from graph.engines.model.claims import folded, pattern
from graph.engines.model.observation import Ask
from graph.engines.model.promises import names_other_favours, promises, rules, sentences
from graph.engines.model.request import cases_by_id, passages_by_id
from graph.engines.model.retelling import Pages, clauses, stems
from graph.language.attempts import tried_in, untried

_MOST_CHARACTERS = {"answer": 2000, "opening": 800}
_SHARE_BACKED = 0.4  # of an answer's longer words

_MARKUP = pattern(r"<\S | <[^<>]*> | \]\( | \]\[ | \]: | &\#?\w+; | (?<!\w)@\w")
_WEEKDAY = pattern(r"\b\w+day\b")
_REPAIR = pattern(r"\b(?:replaced|repaired|swapped|reinstalled|refitted|shipped|dispatched)\b")
_ASKS_A_SECRET = pattern(r"""
    \b(?:send|tell|give|share|post|paste|reply\ with|confirm|what(?:'s|\ is))\b(?:\ (?:me|us))?
    \ your\ (?:\w+\ )?(?:password|passcode|pin|card\ number|card\ details)
""")
_ADVICE = pattern(r"""
    (?:^|[.!?:\n]\ ?|\bplease\ |\byou\ (?:should|must|could|need\ to)\ )
    (?:try|turn|switch|restart|reboot|reset|unplug|plug|press|hold|open|remove|delete|disable
      |install|uninstall|download|run|format|wipe|put|use|keep\ using|pay|call|ignore)\b
""")


@dataclass(frozen=True)
class _Grounds:
    """All folded. What a customer says backs a model's number, but no link, price or date."""

    pages: str  # those that it cites
    records: str  # the pages, and what the desk itself recorded or said
    said: str
    everything: str

    @classmethod
    def of(cls, ask: Ask, situation: Situation) -> Self:
        passages = passages_by_id(situation)
        cited = [passages[name] for name in ask.cites if name in passages]
        pages = [f"{each.title}\n{each.text}" for each in cited]
        facts = [fact for case in situation.cases for fact in case.facts]
        records = [
            *pages,
            *(case.ticket or "" for case in situation.cases),
            *(f"{fact.date or ''}\n{fact.ticket or ''}" for fact in facts),
            *(fact.text for fact in facts if fact.kind != "reported"),
        ]
        said = [situation.text, *situation.devices, *(fact.text for fact in facts)]
        said += [each.text for each in situation.thread]
        is_answer = ask.draft_kind == "answer"
        parts = (pages if is_answer else [], records, said, [*records, *said])
        return cls(*(folded("\n".join(each)) for each in parts))


def objection(ask: Ask, situation: Situation, language: str) -> str | None:
    """Why the draft may not be sent, in fixed words that are safe to log, or None if it may."""
    written = f"{ask.draft}\n{ask.question}"
    english = written if language == "en" else ask.draft_in_english
    if max(len(written), len(english)) > _MOST_CHARACTERS[ask.draft_kind]:
        return "too long"
    passages, is_answer = passages_by_id(situation).keys(), ask.draft_kind == "answer"
    grounds, steps = _Grounds.of(ask, situation), claims.listed_steps(english)
    objections = {
        "empty": not all(any(map(str.isalpha, each)) for each in (ask.draft, english)),
        "unknown source": set(ask.cites) - passages - cases_by_id(situation).keys(),
        "no source": is_answer and not passages & set(ask.cites),
        **_unbacked(folded(written), folded(english), grounds),
        "not from its sources": is_answer and not _rests_on(folded(english), grounds),
        "advice without a source": not is_answer and (steps or _ADVICE.search(folded(english))),
        "already tried": steps and untried(steps, tried_in(situation.text)) != steps,
        **_unfaithful(folded(english), steps, grounds),
        "more than one question": written.count("?") > 1,
    }
    return next((reason for reason, found in objections.items() if found), None)


def _unbacked(written: str, english: str, grounds: _Grounds) -> dict[str, object]:
    both, records = f"{written}\n{english}", grounds.records
    # A weekday that the customer named may be said back. A promise for it is refused as such.
    days_named = claims.dates(" ".join(_WEEKDAY.findall(grounds.said)))
    return {
        "mention or markup": _MARKUP.search(written),
        "unknown ticket": claims.references(both) - claims.references(records),
        "unknown link": claims.links(both) - claims.links(records),
        "unknown date": claims.dates(english) - claims.dates(records) - days_named,
        "promise": promises(english, grounds.pages) or names_other_favours(written, grounds.pages),
        "unknown amount": claims.amounts(both) - claims.amounts(records),
        "unknown number": claims.numbers(both) - claims.numbers(grounds.everything, spelt=True),
        "unknown repair": set(_REPAIR.findall(english)) - set(_REPAIR.findall(grounds.everything)),
        "asks for a secret": _ASKS_A_SECRET.search(english),
    }


def _rests_on(english: str, grounds: _Grounds) -> bool:
    """Much of an answer's wording must be its sources', and no long sentence wholly its own."""
    known, own = stems(grounds.everything), stems(english)
    strays = (each for each in map(stems, sentences(english)) if len(each) > 2 and not each & known)
    is_backed = len(own & known) >= _SHARE_BACKED * len(own)
    return is_backed and bool(own & stems(grounds.pages)) and not any(strays)


def _unfaithful(english: str, steps: list[str], grounds: _Grounds) -> dict[str, object]:
    pages = Pages.of(grounds.pages, grounds.said)
    own_words = [each for each in clauses(english) if not pages.original_of(each)]
    return {
        "changes its source": any(map(pages.distorts, clauses(english))),
        "step without a source": any(pages.lacks(folded(step)) for step in steps),
        "speaks for the desk": any(rules(each, grounds.records) for each in own_words),
    }
