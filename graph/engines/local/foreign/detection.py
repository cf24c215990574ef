"""Which language a message is in. Any but English needs two witnesses.

Most of its words must be no English words. Then everyday words of one language must be among
them, or else the detector must be sure, which it often is of short English too.
"""

import re

import pycld2

from graph.engines.local.foreign.lexicon import folded
from graph.engines.local.foreign.lexicons import LEXICONS
from graph.engines.local.spelling import Speller
from graph.language.phrases import spoken

# Codes, paths, addresses, emoji names and what is set as code belong to no language.
_NO_PROSE = re.compile(r"```.*?```|`[^`\n]*`|:[\w+-]+:|(?<!\S)[!-~]*(?:[\d_/\\@=]|\w\.\w)\S*", re.S)
_WORD = re.compile(r"[^\W\d_]+")
_NOT_LATIN = re.compile(r"[^\W\d_a-zA-Z\u00aa-\u024f\u1e00-\u1eff]")
_READ_CHARACTERS = 1000
_FOREIGN_SHARE = 0.5
_ENGLISH_SHARE = 0.75
_WORDS_OF_ENGLISH = 3
_STRANGE_WORDS = 3
_COMMON_WORDS = 2
_DETECTORS_VOTE = 1.5  # in common words
# The detector knows many more, and finds them in any jumble of letters.
_IN_LATIN_SCRIPT = {
    *LEXICONS, "ca", "cs", "cy", "da", "et", "fi", "gl", "hr", "hu", "id", "it", "lt", "lv", "ms",
    "nl", "no", "pl", "ro", "sk", "sl", "sq", "sv", "sw", "tl", "tr", "vi",
}  # fmt: skip
_OLD_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh"}


def words_in(text: str) -> list[str]:
    return _WORD.findall(folded(_prose(text)))


def language_of(text: str, speller: Speller) -> str | None:
    """None if the text is too short or too mixed to tell."""
    prose, words = _prose(text), words_in(text)
    strange = {word for word in words if not speller.is_english(word)}
    if len(_NOT_LATIN.findall(prose)) > len(prose) / 3:
        return _detected(prose, best_effort=True)
    if strange and (language := _by_common_words(prose, words, strange)):
        return language
    # French shares so many words with English that few may be strange.
    sure = _detected(prose, best_effort=False) if strange else None
    if sure in LEXICONS and sum(e in LEXICONS[sure].common for e in words) > len(words) / 3:
        return sure
    share = sum(word in strange for word in words) / max(len(words), 1)
    if share >= _FOREIGN_SHARE:
        return _by_the_detector(prose, speller)
    return "en" if len(words) >= _WORDS_OF_ENGLISH and 1 - share >= _ENGLISH_SHARE else None


def _by_common_words(prose: str, words: list[str], strange: set[str]) -> str | None:
    """The detector has the casting vote between close kin, and a veto for a third language."""
    found = {code: lexicon.common.intersection(words) for code, lexicon in LEXICONS.items()}
    likely = [
        code
        for code, common in found.items()
        if (common & strange or len(common) >= _COMMON_WORDS)
        and sum(word in common or word in strange for word in words) > _FOREIGN_SHARE * len(words)
    ]
    if not likely:
        return None
    guess = _detected(prose, best_effort=True)
    best = max(likely, key=lambda code: len(found[code]) + _DETECTORS_VOTE * (code == guess))
    is_telling = found[best] & strange and len(found[best]) >= len(set(words)) / 3
    is_vetoed = guess not in LEXICONS and not is_telling
    is_enough = len(found[best]) >= _COMMON_WORDS or (best == guess and len(words) > 1)
    return best if is_enough and not is_vetoed else None


def _by_the_detector(prose: str, speller: Speller) -> str | None:
    """Slips of the finger are no evidence. Accents are, so they lower the bar."""
    strange = {word for word in words_in(speller.corrected(prose)) if not speller.is_english(word)}
    has_accents = any(letter.isalpha() and not letter.isascii() for letter in prose)
    language = _detected(prose, best_effort=has_accents)
    needed = _STRANGE_WORDS - (language in LEXICONS)
    return language if len(strange) >= needed and language in _IN_LATIN_SCRIPT else None


def _detected(prose: str, *, best_effort: bool) -> str | None:
    is_reliable, _, [(_, code, *_), *_] = pycld2.detect(
        prose, isPlainText=True, bestEffort=best_effort
    )
    language: str = _OLD_CODES.get(code, code)
    return language if is_reliable and len(language) == 2 and language != "un" else None


def _prose(text: str) -> str:
    """The detector refuses control characters."""
    opening = _NO_PROSE.sub(" ", spoken(text[:_READ_CHARACTERS]))
    return "".join(filter(str.isprintable, " ".join(opening.split())))
