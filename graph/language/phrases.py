"""What the engine's rules share: one spelling of a text, and lists of phrases."""

import re
import unicodedata
from functools import lru_cache

# The words of a person's name are joined by no-break spaces, which is how its end is known.
MENTION = r"(?<![\w.])@\w(?:[\w.'’\N{NO-BREAK SPACE}-]{0,80}\w)?"

_APOSTROPHES = re.compile("['’‘`´]")  # noqa: RUF001
_LINK_OR_MENTION = re.compile(rf"{MENTION}|https?://\S+")
# It often stands for a full stop.
EMOJI = r"(?:[\U0001F300-\U0001FAFF\u2600-\u27BF]\uFE0F?|:[a-z_]{3,30}:)+"
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|\n| (?=(?:but|however|shame|pity|except) )")
_LONGEST_SENTENCE = 300


def phrases(*patterns: str) -> re.Pattern[str]:
    """Matches any of the patterns as whole words of `plain` text."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


@lru_cache(maxsize=64)  # every rule asks for it
def plain(text: str) -> str:
    """Lower case, single spaces and no apostrophes: "Won’t" and "wont" are one word."""
    folded = unicodedata.normalize("NFKC", _APOSTROPHES.sub("", text)).lower()
    return " ".join(re.sub(r"[*_~]", " ", folded).split())


def as_mention(name: str, sign: str = "@") -> str:
    return sign + "\N{NO-BREAK SPACE}".join(name.split())


def spoken(text: str) -> str:
    """The text less its links and mentions, which say nothing of a fault."""
    return _LINK_OR_MENTION.sub("", text).strip()


def sentences(text: str) -> list[str]:
    """Its sentences, split also at "but". A run-on one comes as overlapping pieces."""
    return [
        sentence[start : start + _LONGEST_SENTENCE]
        for sentence in map(str.strip, _SENTENCE_END.split(text))
        if re.search(r"\w", sentence)
        for start in range(0, max(1, len(sentence) - 60), _LONGEST_SENTENCE - 60)
    ]


def gap(words: int) -> str:
    """A pattern for the space between two phrases: at most that many words, in one sentence."""
    return rf"(?:,? [\w-]+){{0,{words}}}?,? "
