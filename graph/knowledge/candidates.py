"""What search finds. Articles and passages are judged on one scale, and so ranked as one."""

from dataclasses import dataclass, fields
from math import exp

from kb.knowledge.sources import Source

# The scale is the log-odds of being right. Measure with `tellonce eval` after any change.
SURE = 0.9
LIKELY = -0.3


@dataclass(frozen=True, kw_only=True)
class Candidate(Source):
    score: float  # from 0 to 1: roughly the chance that it answers the message
    relevant: bool  # fit to suggest to staff


@dataclass(frozen=True)
class Judged:
    source: Source
    answer: str
    odds: float
    related: bool  # on the message's subject, however loosely
    relevant: bool
    doubt: str | None = None  # why it must not be sent, whatever its odds

    @property
    def candidate(self) -> Candidate:
        source = {field.name: getattr(self.source, field.name) for field in fields(Source)}
        return Candidate(**source, score=chance(self.odds), relevant=self.relevant)


def chance(odds: float) -> float:
    return round(1 / (1 + exp(-odds)), 3)
