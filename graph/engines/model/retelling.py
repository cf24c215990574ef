"""Whether each clause of an answer retells one clause of a page, without changing what it says.

A right number in the wrong sentence, or one word for another, passes any check of the whole.
"""

import re
from dataclasses import dataclass
from typing import Self

from graph.engines.model import claims
from graph.engines.model.claims import pattern

_STEM_LETTERS = 4
_SHARED_STEMS = 2  # fewer is a coincidence

_CLAUSE_END = pattern(r"(?<=[.!?;:])\s+ | \n | ,\ (?=(?:and|but|so|then)\b)")
_FILLER = pattern(r"""
    \b(?: sorry | thanks? | please | you | your | our | the | its | that | this | these | those
        | with | and | but | for | any | are | was | has | have | had | can | cannot | not | off
        | then | from | what | when | will | should | there | here | about | they | them | their
        | since | already | also | just | still | which | would | could | into | been | does
        | again | now | next | first | try | use | let | get | need | \w+n't ) \b
""")
# Each turns a clause round or narrows it, so both must have it or neither.
_TURNS = [
    pattern(each)
    for each in (
        r"\b(?:not|never|cannot|no|without)\b | n't",
        r"\b(?:off|disabl\w+)\b",
        r"\b(?:only|unless|except)\b",
        r"\b(?:is|are)\ now\b | \b(?:has|have)\ been\b",
    )
]
_BOUND = pattern(r"\b(from|up\ to|at\ least|at\ most|within|after)\ [$£€]?(\d+)")
_NARROWING = pattern(r"\b(?:un|non-?)\w+ed\b")


def stems(text: str) -> set[str]:
    return set(re.findall(rf"\b[^\W\d]{{3,{_STEM_LETTERS}}}", _FILLER.sub("", text)))


def clauses(text: str) -> list[str]:
    return [each for each in _CLAUSE_END.split(text) if re.search(r"\w", each)]


@dataclass(frozen=True)
class Pages:
    """All folded. `said` is the customer's words, to which a retelling may be fitted."""

    terms: list[str]
    said: str

    @classmethod
    def of(cls, pages: str, said: str) -> Self:
        return cls(clauses(pages), said)

    def original_of(self, clause: str) -> str | None:
        """The page's clause that this one retells, if it is a retelling."""
        own, figures, said = stems(clause), claims.numbers(clause), stems(self.said)

        def likeness(term: str) -> tuple[int, int, int]:
            return len(own & stems(term)), len(figures & claims.numbers(term)), -len(stems(term))

        nearest = max(self.terms, key=likeness, default="")
        shared = own & stems(nearest)
        states_a_figure = figures - claims.numbers(self.said) or claims.amounts(clause)
        is_alike = len(shared) >= max(min(_SHARED_STEMS, len(own)), len(own - said) / 2)
        return nearest if nearest and (states_a_figure or (is_alike and shared - said)) else None

    def lacks(self, step: str) -> bool:
        """A step is the pages' own if most of its words are."""
        own = stems(step) - stems(self.said)
        return 2 * len(own - stems(" ".join(self.terms))) > len(own)

    def distorts(self, clause: str) -> bool:
        original = self.original_of(clause)
        if original is None or clause.endswith(":"):
            return False
        added = stems(clause) - stems(original) - stems(self.said)
        dropped = stems(original) - stems(clause)
        figures = claims.numbers(clause)
        bounds = {number: word for word, number in _BOUND.findall(original)}
        return bool(
            (added and dropped and self._stands_in_for(clause, original, added, dropped))
            or figures - claims.numbers(original, spelt=True) - claims.numbers(self.said)
            or any(bool(turn.search(clause)) != bool(turn.search(original)) for turn in _TURNS)
            or any(word not in clause for number, word in bounds.items() if number in figures)
            or stems(" ".join(_NARROWING.findall(original))) & dropped
        )

    @staticmethod
    def _stands_in_for(clause: str, original: str, added: set[str], dropped: set[str]) -> bool:
        """Whether a new word stands where a lost one stood: after the same word, or before it."""
        return bool(_places(clause, added) & _places(original, dropped))


def _places(text: str, wanted: set[str]) -> set[tuple[str, str]]:
    words = ["", *(each for each in re.findall(r"\w+", text) if each not in ("a", "an")), ""]
    return {
        place
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
        if word[:_STEM_LETTERS] in wanted
        for place in (("after", before), ("before", after))
        if place[1]
    }
