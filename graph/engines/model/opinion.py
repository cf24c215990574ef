"""The model's answer, as the turn may use it: ask by ask, merged and checked."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

import structlog

from graph.engines.consultation import Draft, Situation
from graph.engines.model import merging
from graph.engines.model.draft_check import objection
from graph.engines.model.observation import Ask, Observation
from graph.engines.model.request import MESSAGE_CHARS, cases_by_id, passages_by_id
from graph.engines.reading import Reading
from graph.metrics import DRAFTS
from kb.text import storable

log = structlog.get_logger()

_MOST_ASKS = 4
_SHORTEST_ASK_WORDS = 3
_CITATION = re.compile(r" ?[\[(][PC]\d+(?:, ?[PC]\d+)*[\])]")


@dataclass(frozen=True)
class ModelOpinion:
    situation: Situation
    seen: Observation
    categories: Collection[str]
    language: str

    @property
    def translation(self) -> str | None:
        words = storable(self.seen.translation).strip()[:MESSAGE_CHARS]
        return words if words and self.language != "en" else None

    @property
    def search_again_for(self) -> str | None:
        return self.translation if any(ask.search_further for ask in self._asks) else None

    def spans(self, text: str) -> list[str]:
        """Cutting must lose no complaint and no hold, and a turn has only one review."""
        asks = self._asks
        starts = [0, *(text.find(each.begins.strip()) for each in self.seen.further_asks)]
        spans = [text[start:end].strip() for start, end in pairwise([*starts, len(text)])]
        is_sound = (
            len(asks) <= _MOST_ASKS
            and starts == sorted(starts)
            and all(len(span.split()) >= _SHORTEST_ASK_WORDS for span in spans)
            and all(ask.intent not in ("unsure", *merging.SILENT) for ask in asks)
            and any(ask.intent in merging.COMPLAINTS for ask in asks)
            and sum(ask.hold != "none" for ask in asks) <= 1
        )
        return spans if is_sound else [text]

    def views(self, asks: int, *, as_it_split: bool) -> list["ModelView"]:
        """Where it counts the asks otherwise than the turn does, only its alarms can be placed."""
        if as_it_split or asks == len(self._asks) == 1:
            return [ModelView(self, ask, self._checked_draft(ask)) for ask in self._asks]
        first = self.seen if asks == 1 else Ask()
        alarms = {
            "hold": merging.gravest([ask.hold for ask in self._asks]) or "none",
            "incident": next((e.incident for e in self._asks if e.incident != "none"), "none"),
        }
        placed = [first.model_copy(update=alarms), *[Ask()] * (asks - 1)]
        return [ModelView(self, ask, None) for ask in placed]

    def case_continued_by(self, ask: Ask) -> int | None:
        case = cases_by_id(self.situation).get(f"C{ask.same_as}")
        return case.id if case else None

    @property
    def _asks(self) -> list[Ask]:
        return [self.seen, *self.seen.further_asks]

    def _checked_draft(self, ask: Ask) -> Draft | None:
        if ask.draft_kind == "none":
            return None
        words = ("draft", "question", "draft_in_english")
        ask = ask.model_copy(update={name: _tidied(getattr(ask, name)) for name in words})
        reason = objection(ask, self.situation, self.language)
        DRAFTS.labels(outcome=reason or "passed").inc()
        if reason:
            log.warning("draft refused", reason=reason)
            return None
        passages = passages_by_id(self.situation) if ask.draft_kind == "answer" else {}
        return Draft(
            text=ask.draft,
            sources=[passages[name].id for name in dict.fromkeys(ask.cites) if name in passages],
            question=ask.question or None,
            returns_to=self.case_continued_by(ask),
        )


@dataclass(frozen=True)
class ModelView:
    opinion: ModelOpinion
    seen: Ask
    draft: Draft | None

    @property
    def search_further(self) -> bool:
        return self.seen.search_further

    def improve(self, local: Reading, earlier: Mapping[int, int]) -> Reading:
        opinion = self.opinion
        language = merging.language_of(
            opinion.situation.text, local.language, opinion.seen.language
        )
        spoken = replace(local, language=language, translation=opinion.translation)
        return replace(
            merging.merge(opinion.situation, spoken, self.seen, opinion.categories),
            same_as=self._same_as(local.same_as, earlier),
            as_reply=local.as_reply and self.improve(local.as_reply, earlier),
        )

    def _same_as(self, local: int | None, earlier: Mapping[int, int]) -> int | None:
        """It cannot overrule a match with a case that it was not shown."""
        shown = [earlier.get(case.id) for case in self.opinion.situation.cases]
        named = self.opinion.case_continued_by(self.seen)
        could_judge = local is None or local in shown
        return earlier.get(named, local) if named is not None and could_judge else local


def _tidied(words: str) -> str:
    return _CITATION.sub("", storable(words)).strip()
