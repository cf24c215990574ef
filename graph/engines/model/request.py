"""A situation as the data of a call. The same situation always gives the same bytes."""

from dataclasses import asdict, replace
from typing import Any

from graph.engines.consultation import CaseFile, Passage, Situation
from kb.text import excerpt

MESSAGE_CHARS = 6000
LINE_CHARS = 600
_PASSAGE_CHARS = 2500
_UTTERANCE_CHARS = 1500
_UTTERANCES = 12
_PASSAGES = 8
_DEVICES = 12


def capped(situation: Situation) -> Situation:
    """All that the model will see, and so all that its draft may rest on."""
    return replace(
        situation,
        text=situation.text[:MESSAGE_CHARS],
        product=excerpt(situation.product or "", LINE_CHARS),
        thread=[
            replace(each, text=each.text[:_UTTERANCE_CHARS])
            for each in situation.thread[-_UTTERANCES:]
        ],
        cases=[_capped_case(case) for case in situation.cases],
        devices=situation.devices[:_DEVICES],
        passages=[
            replace(each, text=each.text[:_PASSAGE_CHARS])
            for each in situation.passages[:_PASSAGES]
        ],
    )


def passages_by_id(situation: Situation) -> dict[str, Passage]:
    """Ids count from 1 in each request, so that no key of the database enters it."""
    return {f"P{number}": each for number, each in enumerate(situation.passages, start=1)}


def cases_by_id(situation: Situation) -> dict[str, CaseFile]:
    return {f"C{number}": each for number, each in enumerate(situation.cases, start=1)}


def data_of(situation: Situation) -> dict[str, Any]:
    """What changes least comes first, for the provider's cache."""
    return {
        "today": situation.today,
        "devices": list(situation.devices),
        "cases": [asdict(case) | {"id": name} for name, case in cases_by_id(situation).items()],
        "thread": [asdict(each) for each in situation.thread],
        "desk_last_gave_a_fix": situation.after_fix,
        "passages": [asdict(e) | {"id": name} for name, e in passages_by_id(situation).items()],
        "known_product": situation.product,
        "message": situation.text,
    }


def _capped_case(case: CaseFile) -> CaseFile:
    return replace(case, facts=[replace(e, text=excerpt(e.text, LINE_CHARS)) for e in case.facts])
