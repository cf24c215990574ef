"""Whether words await an answer, and of what kind. All texts here are `plain`."""

import re

from graph.engines.local.gist import Gist
from graph.language.cues import is_question, off_topic
from graph.language.phrases import phrases, plain

CHASING = phrases(
    r"still waiting|been waiting|chasing|to (?:chase|nag|pester)|bump(?:ing)?",
    r"any(?:one|body) there",
    r"no(?:body| one) (?:has )?(?:got back|came back|been|come|turned up|called|replied|rung)",
    r"following up|checking in on|(?:havent|not) heard|no (?:reply|response|answer)",
    r"^(?:hello+|hi|well|any(?:one|body))(?=\?+$)",
    r"its been (?:\w+ ){1,3}(?:days|weeks?|month)(?! since)|i was (?:told|promised)",
    r"has anything happened|(?:get|got|had) a chance to look|no(?:body| one) (?:picks up|answers)",
)
_CHECKS_ON = phrases(r"checking (?:in |up )?on|wondering")
_HURRYING = phrases(
    r"(?<!no )hurry|asap|(?<!not )urgent(?:ly)?|(?:nobody|no one) has|due (?:on |in )?(?:\w+day"
    r"|tomorrow)",
    r"(?:need (?:it|this|that|them)|ha(?:s|ve) to be)(?: \w+){0,2} (?:today|tomorrow|by \w+)",
    r"(?:call|meeting|demo|presentation|class|flight) (?:starts |is )?(?:in \w+ min\w*|soon)",
)
_REQUESTING = phrases(
    r"please(?! thank)|looking for (?:an?|some)|pl[sz]|kindly|(?:let|tell|send|give|call|ring"
    r"|show) (?:me|us)(?! (?:in"
    r"|back|try"
    r"|check|see|have|test|look|a (?:sec|min|moment|few)\w*|\w+ min\w*))",
    r"(?:^|(?<=[,.!] ))(?:dont|do not) (?:disable|delete|wipe|order|send|close|remove|start|do)",
    r"(?:^|(?<=[,.!] ))cancel|would (?:help|be (?:helpful|useful|appreciated|good to know))|surely",
    r"(?:(?:i|we) (?:\w+ )?|still )(?:need|want)|[iw]e?d like|(?:send|get) some(?:one|body)",
    r"some(?:one|body) (?:should|needs to|ought to|(?:might|may) want to)",
    r"(?:^|(?<=[,.!] ))(?:can|could) (?!now|finally)\w+"
    r" (?:just|look|check|come|call|help|take|have)",
)
_HOW_ARE_YOU = re.compile(r"\bhow(?: are|s) (?:you|it going|things|every\w+)\W*$")
THE_WORK = phrases(
    r"loan\w*|borrow|spare|temporary|meantime|how (?:long|much|soon)|costs?|price|owe|covered",
    r"warranty|eta|(?:idea|know) when|when will|appointment|worth (?:fix|repair|mend)ing"
    r"|book(?:ed)? (?:it )?in",
    r"(?:drop|bring|pick)(?: \w+)? (?:off|in|up)|collect\w*|the parts?",
    r"refund|replacement|quote|pay(?:ing)?|fees?|deposit|be (?:charg|bill)ed|charge (?:me|us|for)",
)
_IS_IT_READY = phrases(
    r"(?:is|are|has|have) (?:it|they|that|my|the|our)(?: [\w-]+){0,3} (?:ready(?= yet| to "
    r"(?:collect|pick)| for (?:coll|pick)\w+|\W*$)|(?:done|finished|fixed|repaired)(?= yet|\?))"
)
_IS_IT_DOWN = phrases(
    r"(?:^|(?<=[,.!?] ))is (?!any|every|some|s?he\b)(?:[\w-]+ ){1,3}(?:down|offline)"
    r"(?=\W*$|[?,.]| for (?:any|every|other)| again| or )",
    r"is the (?:internet|wi-?fi|network|vpn|server|system) (?:down|offline)",
)
_ASKS_HOW = phrases(r"how (?:do|can|to|would|should)|where (?:do|can)|(?:best|any|a) way (?:to|of)")


def asks(words: str) -> bool:
    """Whether `plain` words question, request or chase. "How are you?" awaits no answer."""
    rest = _HOW_ARE_YOU.sub("", words)
    return is_question(rest) or any(e.search(rest) for e in (_REQUESTING, CHASING, _HURRYING))


def asks_only_of_the_work(words: str) -> bool:
    """As "I won't be charged, will I?" does, for all that it sounds like a fault."""
    rest, found = THE_WORK.subn("", words)
    return found > 0 and asks(words) and off_topic(rest)


def asks_for_news(said: Gist) -> bool:
    chasing = map(plain, said.parts("chase"))
    return any(asks(e) or _CHECKS_ON.search(e) for e in chasing) and not said.suggests("cured")


def asks_how(words: str) -> bool:
    return bool(_ASKS_HOW.search(words))


def asks_if_down(words: str) -> bool:
    """A desk's systems have names that no model knows."""
    return bool(_IS_IT_DOWN.search(words))


def asks_if_ready(words: str) -> bool:
    return bool(_IS_IT_READY.search(words))
