"""Mending slips of the finger, which hide a word from the rules and from the embedding."""

import re
from collections import Counter
from collections.abc import Iterable

from spellchecker import SpellChecker

# Shorter words are one slip away from too many others. Codes, paths and addresses are no words.
_WORD = re.compile(r"(?<![\w'’@/.-])[A-Za-z][a-z]{3,19}(?![\w'’@/-]|\.\w)")
# A word that the dictionary lacks is jargon, like "wifi", if the examples use it this often.
_JARGON_USES = 3
_EVERYDAY_USES = 100
_SHORTHAND = {"mins", "secs", "hrs", "thurs", "tues", "weds", "pics", "docs", "specs"}
_MOST_MENDED = 20
_SHORT_WORD = 5


class Speller:
    """Corrects only towards words of the examples, so that an unknown name is left alone."""

    def __init__(self, examples: Iterable[str]) -> None:
        self._english = SpellChecker(distance=1)
        words = (word for text in examples for word in re.findall(r"[a-z]+", _folded(text)))
        self._uses = {
            word: uses
            for word, uses in Counter(words).items()
            if word in self._english or uses >= _JARGON_USES
        }

    def corrected(self, text: str) -> str:
        words = dict.fromkeys(_WORD.findall(text))
        unknown = [word for word in words if not self._knows(word.lower())]
        mended = {word: self._nearest(word) for word in unknown[:_MOST_MENDED]}
        return _WORD.sub(lambda word: mended.get(word[0], word[0]), text)

    def is_english(self, word: str) -> bool:
        """Whether it is in everyday use: a dictionary also has "el", "der" and "merci"."""
        return word in self._uses or self._english[word] >= _EVERYDAY_USES

    def _knows(self, word: str) -> bool:
        is_listed = word in self._uses or word in _SHORTHAND or word in self._english
        return is_listed or f"{word[:-1]}'t" in self._english

    def _nearest(self, word: str) -> str:
        """The commonest word one slip away, preferring one that ends alike."""
        typed = word.lower()
        slips = self._english.edit_distance_1(typed) & self._uses.keys()
        near = sorted(meant for meant in slips if _is_likely(typed, meant))
        meant = max(near, key=lambda each: (each[-1] == typed[-1], self._uses[each]), default=typed)
        return word[0] + meant[1:]


def _is_likely(typed: str, meant: str) -> bool:
    """The first letter is seldom wrong. A short word may be a name: "Asus" is not "asks"."""
    keeps_every_letter = not Counter(typed) - Counter(meant)
    return typed[0] == meant[0] and (len(typed) > _SHORT_WORD or keeps_every_letter)


def _folded(text: str) -> str:
    return text.lower().replace("'", "")
