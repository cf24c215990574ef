"""Whether a message asks for the list of all that is open, and for nothing else."""

import re

from graph.language.cues import states_fault
from graph.language.phrases import phrases, plain, spoken
from graph.language.products import product_in

_LONGEST = 200
_STRAY_WORDS = 3  # beside "tickets": a company's name, or the reason for asking

_TICKETS = phrases(r"tickets|cases|issues|jobs|repairs|requests|problems|items|faults")
_OPEN = phrases(
    r"open|outstanding|pending|unresolved|ongoing|active|in (?:progress|flight|the queue)",
    r"(?:being worked|working|waiting) on|in for repair",
)
_ALL_OURS = phrases(rf"(?:our|channels)(?: \w+)? (?:{_TICKETS.pattern})")
_ASKS = phrases(
    r"whats?|which|any\w*|how many|list|show|status|updates?|overview|summary|rundown|remind",
    r"where (?:are|do)|do we have|have we",
)
_SOMETHING_ELSE = phrases(
    r"my|mine|(?:do|have) i|i have|ive|how (?:do|to|can)|when|hours|times?|are you open|tkt|\d+",
    r"cancel|close|withdraw|open (?:an?|new|some|two)|(?:to|cant|cannot|wont|we) open|days?",
    r"(?:is|was) (?:this|it|that)",
)
_FILLER = phrases(
    r"hi|hey|hello|morning|afternoon|team|all|folks|guys|please|pls|thanks|quick|question|ok|so",
    r"can|could|would|you|i|we|weve|us|me|our|ours|your|the|an?|this|there|here|that|channels?",
    r"is|are|do|does|have|has|got|get|give|tell|send|see|know|let|like|want|need|check|stand|left",
    r"still|currently|current|right|now|moment|present|today|just|else|every\w*|and|company",
    r"of|on|in|at|for|with|from|to|up|side|end|support|things|work|news|latest|who|them|each|owns",
)


def asks_what_is_open(text: str) -> bool:
    if len(text) > _LONGEST:
        return False
    words = plain(spoken(text))
    names_tickets = bool(_TICKETS.search(words))
    is_asked = _ASKS.search(words) or (names_tickets and "?" in words)
    if not (is_asked and (_OPEN.search(words) or _ALL_OURS.search(words))):
        return False
    rest = words
    for known in (_OPEN, _TICKETS, _ASKS, _FILLER):
        rest = known.sub(" ", rest)
    if _SOMETHING_ELSE.search(words) or product_in(words) or states_fault(rest):
        return False
    is_ours = names_tickets or re.search(r"\bwe (?:\w+ )?(?:have|got)\b", words)
    return len(re.findall(r"\w+", rest)) <= (_STRAY_WORDS if is_ours else 0)
