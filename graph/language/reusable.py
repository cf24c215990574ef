"""Which of a member of staff's words would help the next person to ask the same."""

import re

from graph.language.cues import is_question, states_fault
from graph.language.phrases import phrases, plain

_SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?])\s+|(?<=\d\d[.!?])\s+")
_CLAUSE_END = re.compile(r"[,:;.\n]\s|\n| [-–—] ")
_LEAST_WORDS = 4

_OPENER = (
    r"^(?:(?:ok|okay|so|and|but|right|just|now|already|also|yes|yep|sure|hi|hey|sorry|thanks"
    r"|(?:good|great) question),? )*"
)
_AS_AN_ADJECTIVE = r"\w+ed \w+ (?:are|is|can|must|cost|have|has|come|take|get)s?"
# The writer's own doings, news of this one case, and courtesies.
_PASSING = phrases(
    _OPENER + r"(?:id?(?! (?:think|believe|recommend|suggest|cards?|badges?))|im|ive|ill|weve)",
    _OPENER + r"(?:well(?! ?,)|lets|we (?:will|\w+[^e]ed|sent|took|put))",
    _OPENER + rf"(?!(?:closed on|{_AS_AN_ADJECTIVE})\b)"
    r"(?:\w+[^e]ed|sent|took|gave|done|all (?:done|good|set|sorted|fixed)|on it"
    r"|will (?:do|check))",
    r"(?:look|check|work|ask|chas)ing (?:in)?(?:to|on|with|now|it|this|that)|investigating",
    r"(?:take|have|taking|having) a look|(?:get|come) back to you|bear with|(?:hang|hold) on",
    r"(?:one|a) (?:moment|sec|second)|not sure|no idea|leave (?:it|this) with|let (?:me|us know)",
    r"on (?:my|the|its) way|(?:see|sent you an?|check your) dms?|try (?:it )?(?:again )?now",
    r"(?:should|is|its|are) (?:\w+ ){0,2}"
    r"(?:fixed|sorted|resolved|work(?:ing)?|fine|ready|done) now",
    r"^(?:your \w+(?: \w+)?|it|this|that) (?:is (?:ready|fixed|done)|has (?:been|shipped)|was)",
    _OPENER + r"(?:thanks|thank you|cheers|sorry|no problem|youre welcome|(?:good|great) question"
    r"|hope (?:that|this)|happy to|glad)(?: \w+){0,5}(?=\W*$)",
)
_INSTRUCTION = phrases(
    r"^(?:\d+ |(?:please|just|first|then|next|now|simply|and|try to) )*"
    r"(?:open|close|go|click|tap|press|hold|select|choose|pick|tick|untick|enter|type|run|use|set"
    r"|turn|switch|toggle|(?:en|dis)able|(?:un|re)?(?:install|plug|pair|load|lock|check)|restart"
    r"|reboot|reset|update|download|sign|log|(?:re|dis)?connect|forget|remove|delete|clear|clean"
    r"|wipe|change|move|add|allow|make sure|try \w+ing|visit|pull|push|slide|drag|charge|lower"
    r"|raise|empty|quit|join|keep|leave|take|put|swap|replace|reseat)(?: \S+){2}",
    r"you (?:can|could|should|must|(?:just |will )?(?:need|have) to)",
    r"(?:fix|trick|solution|workaround) is to|(?:fixed|solved|cured) by \w+ing",
)


def reusable(asked: str, answered: str) -> str:
    """The answer without its passing remarks. Empty unless the rest is of use to others.

    A question is answered by any statement, but a fault only by something to do.
    """
    lines = (" ".join(filter(_lasts, _SENTENCE_END.split(line))) for line in answered.splitlines())
    kept = "\n".join(filter(None, lines))
    if is_question(asked) and not states_fault(asked):
        words = plain(kept).split()
        is_yes_or_no = len(words) > 1 and words[0].strip(",.") in ("yes", "no")
        return kept if len(words) >= _LEAST_WORDS or is_yes_or_no or _has_figure(kept) else ""
    instructs = any(_INSTRUCTION.search(plain(each)) for each in _CLAUSE_END.split(kept))
    return kept if instructs else ""


def _lasts(sentence: str) -> bool:
    if sentence.rstrip().endswith("?"):
        return False
    _, *later = _CLAUSE_END.split(sentence)
    goes_on_to_instruct = any(
        _INSTRUCTION.search(words) and not _PASSING.search(words) for words in map(plain, later)
    )
    return goes_on_to_instruct or not _PASSING.search(plain(sentence))


def _has_figure(words: str) -> bool:
    return any(character.isdigit() for character in words)
