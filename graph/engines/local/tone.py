"""How a message is put: its frustration, its urgency, and whether it speaks of a return."""

import re

from graph.engines.local.gist import Gist
from graph.engines.reading import Hazard, Intent
from graph.language.cues import is_question, tells_of_damage
from graph.language.deadlines import names_a_time, names_an_hour, wants_it_now
from graph.language.phrases import phrases, plain, sentences
from graph.priorities import Priority

_ANNOYED = phrases(
    r"annoy\w+|irritat\w+|ugh+|argh+|sigh|not (?:happy|impressed|great|ideal)|unhappy|nuisance",
    r"disappoint\w+|a pain|seriously|come on|damn|bloody|stupid|not again|still (?:waiting|no)",
)
_FRUSTRATED = phrases(
    r"(?<!not )frustrat\w+|fed up|(?:sick|tired) (?:and tired )?of|ridiculous|unacceptable"
    r"|had enough|angry",
    r"(?:youre|you are|this is|bot is|service is) (?:\w+ )?useless|useless (?:bot|service|support)",
    r"rubbish|garbage|(?:of|is|its) junk|crap|a joke|waste of",
    r"(?:terrible|awful|poor|shocking) service|(?:this is|thats) (?:\w+ )?(?:poor|shocking)",
    r"driving me \w+|yet again|how many (?:more )?times|not good enough|upset|wtf|ffs|hopeless",
    r"(?:third|fourth|fifth|3rd|[4-9]th|umpteenth) time|(?:losing|lost|out of) (?:my )?patience",
    r"(?:very|really|so|extremely) (?:annoy|disappoint|unhapp)\w+",
    r"(?:nobody|no one) (?:cares|replies)",
)
_A_CHORE = phrases(r"(?:fed up|sick|tired) (?:of|with) (?!wait|ask|chas|being|hav)\w+ing")
_FURIOUS = phrases(
    r"furious|livid|fuming|outrage\w*|disgrace\w*|disgust\w+|appall\w+|incompeten\w+|pathetic",
    r"worst (?:\w+ )?(?:service|support|shop|company|experience|bot|ever)",
    r"scam\w* artists?|rip-? ?off|thieves|crooks|idiots|fuck\w*|\w*shit\w*|pissed|last straw",
    r"never (?:\w+ ){1,4}again",
)
_RECURRING = phrases(
    r"(?<!thanks )(?<!try )(?<!hi )(?<!hello )(?<!off and on )again|still|once more|recurr\w+",
    r"(?:its|is|are|came|come|comes|theyre) back"
    r"(?! (?:to(?! not? )|in|on(?! my)|up|from|cover|panel))",
    r"(?:has|have|problem|issue|fault) returned|reappear\w*|(?:like|as) (?:before|last \w+)",
    r"(?:second|third|fourth|fifth|2nd|3rd|[4-9]th|another|umpteenth) time",
    r"same (?:old )?(?:problem|issue|fault|thing|error)|already (?:reported|told)",
)
_NEVER_BEFORE = phrases(
    r"still (?:need|want|like|under|in|works|on the|(?:have|has|got)(?! (?:that|this|the same)\b))",
    r"(?:will|would|can|could|do|does|should) (?:i|we|you|it|they|that) still",
    r"(?:^|(?<=[,.!] ))(?:its )?me again|(?:was|were) still \w+ing (?:\w+ ){1,3}old",
    r"(?:before|until|when can|safe to) (?:i |we )?(?:use|try|switch|turn|log) (?:\w+ ){1,2}again",
    r"(?:never|prevent|avoid|(?:i|to) stop|if (?:it|this)) (?:\w+ ){1,4}again",
)
_EVERYONE_STOPPED = phrases(
    r"(?:whole|entire) (?:of (?:the |our )?)?(?:\w+ )?"
    r"(?:office|team|company|site|floor|building|shop|department|centre|branch|warehouse)",
    r"whole (?:of )?(?:\w+ ){1,2}(?:is|are) (?:off|down|out|offline)(?=\W*$|,| too| as well)",
    r"we (?:cant|cannot) (?:ship|sell|dispatch|print|pick) anything",
    r"(?:nobody|no one|none of us) (?:\w+ ){0,4}(?:can (?!hear|see)\w+|has (?:internet|wi-?fi))",
    r"for (?:everyone|everybody|all of us|any(?:one|body) (?:on|in|at|here))",
    r"production is down|ransomware|(?:\d\d+|[4-9]) (?:people|staff|users|of us)"
    r"|\d\d+ (?:students|pupils|guests|patients|residents|delegates) (?:are )?(?:in the middle"
    r"|sat|sitting|waiting)",
    r"^all (?:of )?(?:the|our) (?:\w+ ){1,6}(?:are|have|went)",
)
_STANDING_IDLE = phrases(
    r"(?:standing|sitting|sat|stood) (?:\w+ )?(?:around|idle|doing nothing)|standstill",
    r"(?:nobody|no one|none of us) can (?:work|trade|sell|ship|pick|load|do any\w+)",
)
_PRESSING = phrases(
    _STANDING_IDLE.pattern,
    r"urgent\w*|asap|emergency|immediately|critical|deadline|right away|as soon as possible",
    r"(?:cant|cannot|unable to) (?:work|do (?:my|any) (?:job|work)|get any\w* (?:work )?done)",
    r"(?:meeting|presentation|demo|exam|interview|flight) (?:is )?(?:in|at|today|tomorrow)",
    r"(?:call|class|lesson|client|customer|webinar|meeting|demo|present\w+)s? (?:\w+ ){0,3}in "
    r"(?:\w+ ){1,3}(?:min|hour)\w*",
    r"(?:today|this (?:morning|afternoon)) if (?:at all )?poss\w*",
    r"no time (?:for|to)|(?<!need to )escalate|(?:(?:log|sign|get) ?in ?to|locked out of) (?:any"
    r"|every)thing",
    r"hacked|stolen|phishing|lost (?:all|everything)(?!.* last time)",
    r"(?:boards?|boarding|takes? off) (?:at|in) \d+",
    r"blocking (?:me|us|my|our|the team)|(?:im|we are|were) (?:\w+ )?blocked",
    r"before (?:our|my|the) \d[\d:.]*(?:[ap]m)?",
    r"to be \w+ by (?:\d|noon|today)\w*|due today|interview (?:\w+ ){0,3}(?:at \d+|today)",
    r"about to (?:\w+ ){1,5}(?:call|webinar|meeting|demo|presentation)|about to present",
    r"(?:clients?|customers|guests|class) (?:is|are) (?:\w+ )?(?:here|waiting)|queue (?:of|out|to)",
    r"(?:clients?|customers|guests|visitors) (?:\w+ )?(?:arriv\w+|due) (?:in|now|any min\w*)",
    r"(?:cant|cannot) (?:\w+ )?(?:ship|sell|trade|take (?:any )?(?:payments|cards|orders))",
    r"no (?:card )?payments at all|(?:cant|cannot) (?:get in ?to|do) (?:\w+ ){0,2}anything",
    r"bump(?:ed)? (?:\w+ )?up|line out the door|(?:too late|(?:isnt|not) (?:good"
    r"|soon) enough)(?=[,.!])",
)
_NEEDS = phrases(
    r"needs?|needed|must|ha(?:s|ve) to|due|deadline|(?:at the )?latest|in time for",
    r"(?:know|hear) before|please (?:\w+ ){1,10}(?:at|by|before)|presenting|(?:courier|driver"
    r"|van) (?:comes|is here|arrives)",
    r"(?:can|could|please) (?:\w+ ){1,8}(?:before|by)",
)
_THEIR_OWN_PLANS = phrases(
    r"(?:(?:drop|bring|pop)\w* (?:\w+ )?(?:off|in|round|by)|give (?:me|us))[^,.]*"
)
_BETWEEN = re.compile(r", | and (?=i\b|we\b)", re.IGNORECASE)
_AT_WORK = phrases(
    r"start(?:s|ing)?|call|meeting|class|lecture|demo|present\w+|clients?|customers?"
)
_THEIR_OWN = phrases(r"i|im|ive|we|were|weve|my|our|^\w+ing", _AT_WORK.pattern)
_WHILE = phrases(r"until|till?|after")  # they may be free for that stretch, or busy
_PAST_OR_HABIT = phrases(
    r"was|(?<=\w )(?<!and )(?<!but )(?<!as )(?<!so )were|did|had|said|told|went|came|rang|sent"
    r"|\w{3,}ed|every|always|usually|utc",
    r"fine|ok(?:ay)?|better|best|suits?|works",
)
CAN_WAIT = phrases(
    r"no (?:rush|hurry)|(?:not|isnt|nothing|neither|none?|no longer)[ -](?:\w+ )?urgent",
    r"(?:dont|do not) think (?:its|it is|this is) urgent|low priority|minor|cosmetic"
    r"|less (?:of a rush|urgent)",
    r"when(?:ever)? you (?:get|have) (?:a|the|some) (?:chance|moment|minute|time)",
)


def frustration(text: str, said: Gist, *, is_a_want: bool = False) -> int:
    """Whoever is "fed up of carrying it" only gives the reason for a want."""
    words = _A_CHORE.sub("", plain(text)) if is_a_want else plain(text)
    level = max(
        3 * bool(_FURIOUS.search(words)),
        min(3, 1 + strong) if (strong := len(set(_FRUSTRATED.findall(words)))) else 0,
        2 * said.shows("vents"),
        bool(_ANNOYED.search(words) or re.search("[😠😡🤬😤]", text)),
    )
    # Some people always write in capitals.
    return min(3, level + (_shouts(text) and not said.suggests("thanks")))


def recurring(text: str) -> bool:
    return bool(_RECURRING.search(_NEVER_BEFORE.sub("-", plain(text))))


def priority(text: str, said: Gist, intent: Intent, hold: Hazard | None) -> Priority:
    if hold:
        return "urgent" if hold == "safety" else "high"
    words = plain(text)
    if CAN_WAIT.search(words):
        return "low"
    is_calm = said.suggests("relaxed") or (said.suggests("thanks") and len(said.scored) == 1)
    is_calm |= said.shows("cured", "cancel") and not said.suggests("fault", "uncured", "worse")
    pressing = _PRESSING.search(words) or (said.shows("stakes") and not is_calm)
    is_calm_ask = intent in ("request", "question") and not _STANDING_IDLE.search(words)
    if "halted" in said.concerns and not is_calm:
        return "urgent"
    if _EVERYONE_STOPPED.search(words) and not is_calm_ask:
        return "urgent" if pressing or _STANDING_IDLE.search(words) else "high"
    if pressing or wants_it_now(text) or said.concerns & {"too_late", "visit", "overcharged"}:
        return "high"
    if intent == "problem" and _engagement_in(text, said, _AT_WORK):
        return "high"
    is_broken = said.shows("fault") or tells_of_damage(words)
    return "low" if intent in ("request", "question") and not is_broken else "normal"


def need_in(text: str, said: Gist, *, awaits_answer: bool) -> str | None:
    """The first sentence that says by when something is needed, or an answer is."""
    if CAN_WAIT.search(plain(text)):
        return None
    if wants_it_now(text):
        return next(filter(wants_it_now, sentences(text)), text)
    needs = (each for each in sentences(text) if _tells_of_a_need(each, said))
    need = next((e for e in needs if names_a_time(_THEIR_OWN_PLANS.sub("", plain(e)))), None)
    if need or not (awaits_answer or said.shows("fault", "uncured")):
        return need
    # Beside a mere report, only work that it threatens is a deadline: lunch at noon is none.
    return _engagement_in(text, said, _THEIR_OWN if awaits_answer else _AT_WORK)


def _engagement_in(text: str, said: Gist, kind: re.Pattern[str]) -> str | None:
    """Whoever needs help, and says that they leave at noon, needs it before then."""
    troubles = said.parts("fault", "uncured", "worse", "cured")
    for clause in (each for sentence in sentences(text) for each in _BETWEEN.split(sentence)):
        words = _THEIR_OWN_PLANS.sub("", plain(clause))
        is_other = is_question(clause) or _PAST_OR_HABIT.search(words) or clause in troubles
        if names_an_hour(words) and kind.search(words) and not (is_other or _WHILE.search(words)):
            return clause
    return None


def _tells_of_a_need(sentence: str, said: Gist) -> bool:
    words, is_at_stake = plain(sentence), any(part in sentence for part in said.parts("stakes"))
    is_at_stake &= not _WHILE.search(words)
    return is_at_stake or bool(_NEEDS.search(words) or _PRESSING.search(words))


def _shouts(text: str) -> bool:
    words = re.findall(r"[^\W\d]{2,}", text)
    capitals = sum(word.isupper() for word in words)
    return bool(re.search(r"[!?]{3}|\?!", text)) or capitals >= max(4, 0.6 * len(words))
