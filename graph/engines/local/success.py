"""Whether words that sound like success are a plain yes. All texts here are `plain`.

To close a case wrongly is the worst error, and an embedding hardly tells "it works" from "it
worked once". So a model's yes counts only if the words say so too, and none takes it back.
"""

import re
from typing import Literal

from graph.language.cues import concerns_the_desk
from graph.language.phrases import phrases

_NEGATIVE = (
    r"no|not|never|nothing|none|neither|nor|nope|nah|cannot|hardly|barely"
    r"|(?:wo|ca|do|does|did|is|are|was|were|has|have|had|would|could|ai)nt"
)
_SYMPTOM = (
    r"(?:flicker|flash|crash|freez|jam|overheat|drop|lag|stick|drain|happen|doing it|beep|buzz"
    r"|clicking|error|issue|problem|trouble|nois|warning)\w*"
)
_SYMPTOM_GONE = phrases(
    r"(?:hasnt|has not) (?:happened|done it) (?:again|once|since)",
    rf"{_SYMPTOM} (?:hasnt|has not) come back",
    r"(?<!still )(?:no(?: more| longer)?|not(?: a single)?|isnt|doesnt|without(?: any| a)?"
    rf"|(?<!nt )(?<!not )stopped) (?:an? )?{_SYMPTOM}",
    rf"{_SYMPTOM} (?:is |has |have |are )?(?:now |all )?(?:gone|stopped|(?:re)?solved|fixed)",
)
_SUCCESS = phrases(
    r"work(?:s|ed|ing(?! on| from))|fix(?:ed|es)|(?:re)?solve[ds]|sorted|cured|success\w*|bingo",
    r"(?:did|done|does|was|got|nailed) (?:it|the (?:trick|job|problem|issue))|went through",
    r"all (?:good|fine|ok|okay|well|set|clear)|(?:fine|good|ok|okay|normal) (?:now|again)",
    r"(?:is|its|are) (?:now )?(?:fine|perfect|connected)|now (?:its?|is|it is) (?:ok|okay|fine"
    r"|good)|up and running|good as new",
    r"back (?:up|on|online|in|to normal)|(?:got|im|me|logged) in|can (?:\w+ ){1,4}(?:now|again)",
    r"(?:connect|print|charg|boot|open|load|sync|show|runn)\w* (?:\w+ )?(?:fine|ok|now|again)",
    r"(?:sound|audio|picture|wi-?fi|internet|e?mails?|files|everything)(?:s| is| are) back",
    r"(?:is|are) back\W+(?:thank|cheers)\w*|now i can",
    r"(?:got|have|theres|getting) (?:an? |my )?(?:picture|sound|signal|audio|wi-?fi|internet)"
    r" (?:now|again|back)|we have (?:a picture|sound|signal|wi-?fi|internet)(?=\W*$)",
    r"back now|(?:found|figured) it|answer(?:s|ed)|what i (?:needed|wanted|was looking for)",
    _SYMPTOM_GONE.pattern,
)

# Words of trouble, denial or doubt that bring good news, or none.
_HARMLESS = phrases(
    _SYMPTOM_GONE.pattern,
    r"(?<=fixed |olved |orted |cured )(?:the|my|our) \w+|that was the \w+",
    rf"(?:{_NEGATIVE}) (?:\w+ ){{0,2}}(?:believe|expect|thought|think|guessed|know|idea|realised?)",
    r"(?:wasnt|hadnt) (?:\w+ )?(?:plugged|pushed|switched|turned|ticked|enabled|seated|noticed)",
    r"^no,? (?:no|i meant?)|(?:dont|do not) need any(?:one|body)|no need (?:to|for) (?:a ticket"
    r"|come|send)",
    r"never ?mind|no worries|ill remember|i should have|at once|for (?:the|your) trouble",
    r"was still(?= \w+ed | (?:look|point|us|try)ing (?:\w+ ){1,4}old)",
    r"^(?:\w+,? ){0,2}i (?:was|had) (?:(?!work|fix)[\w ])+(?:, not [\w ]+)?(?=[.!] )",  # its cause
    r"false alarm|been (?:\w+ ){1,3}for \w+ \w+",
)
_DENIAL = phrases(_NEGATIVE)
_DENIED_SUCCESS = phrases(
    rf"(?:{_NEGATIVE})(?: \w+){{0,3}} (?:work|help|fix|solv|resolv|sort|chang)\w*",
    r"no (?:differen(?:ce|t)|luck|joy|better|good|effect)|un(?:re)?solved|persists",
    r"(?:^|(?<=[,.] )|(?<=and )|(?<=but ))same (?:thing|problem|issue|error|result)",
    r"still(?! (?:works|working|fine|ok|good|need|want|like|love|prefer|think|under))"
    r"(?! in warranty)"
    r"(?! (?:have|has|got) (?:the (?:box|receipt|invoice|old|original|packaging)|my|his|her))",
)
_TROUBLE = phrases(
    r"fail\w*|broke\w*|dead|died|worse|less|far from|froze\w*|stuck|slow\w*|blank|wrong|badly",
    r"stop(?:s|ped)|keeps|same|lost|useless|missing|rejected|offline|(?:came|comes|went) back",
    r"(?:its|it is) back(?! (?:to|on|up|online|in)\b)|(?:gone|went|off|down) again",
    _SYMPTOM,
)
_STILL_WRONG = phrases(r"says|down|(?:is|are|youre) not|(?:wo|ca|does|is)nt(?! believe| thank)")
# True for a time, or in part.
_LIMITED = phrases(
    r"for (?:about |only |like |all of |maybe |the first )?(?:\d+ ?|(?:an?|one|two|three|five|ten"
    r"|\w+ty|half an?|few|a couple of) )(?:\w+ )?"
    r"(?:sec|min|h(?:ou)?r|day|week|while|bit|moment)\w*",
    r"briefly|once|until|till|at first|initially|temporar\w+|lasted",
    r"part(?:ial)?ly|half|sometimes|intermittent\w*|only|almost|nearly|mostly|one of",
    rf"{_SYMPTOM} (?:is|are|came|has come) back",
    r"(?:fixed|sorted|(?:re)?solved|cured)(?: (?:for|me|us|on|last|\w*day|week|month|time)){0,4} "
    r"(?:(?:is|are|came|come) back|ha(?:s|ve) returned)(?= again|\W*$)",
)
_CONTRAST = phrases(r"but|(?:al)?though|tho|however|except|apart from|yet|still|(?<!and )then")
_HEDGED = phrases(
    r"maybe|perhaps|possibly|probably|might|may|should|would|id|will|ill|gonna|hope\w*|if|whether",
    r"i (?:think|guess|suppose|wish|thought)|(?:sort|kind) of|kinda|sorta|ish|a (?:bit|little)",
    r"so far|for now|(?:at|for) the moment|fingers crossed|let me(?! in)",
    r"(?<!oh )wait|hang on|workaround|(?:need|want|get)s? (?:it|this|that|them)",
    r"supposedly|apparently|claims|says|(?:first (?:step|part|bit)|step (?:1|one)) worked",
)
_IN_THE_PAST = phrases(
    r"was working|used to|before|earlier|yesterday|this morning|last (?:night|week|time)"
)
# What works is something else, or somewhere else: a finding, and no cure.
_ELSEWHERE = phrases(
    r"(?:others?|(?<!to )(?<!as )normal|ordinary|regular|(?:every|any)\w+ elses?)(?: \w+){0,2} "
    r"(?:work|load|open|print|connect|are fine|is fine)\w*|elsewhere|otherwise",
    r"(?:works?|fine) (?:\w+ )?(?:on|in|with|from) (?:my|an?other|a different|the other) ",
    r"(?:^|(?<=[,.] ))(?:the )?(?!(?:it|that|this|which|all|every\w+|step|fix|now|yes|yep|yeah|ok"
    r"|ah|oh|and)\b)(?:\w+|web \w+|safe mode) (?:works|is fine)"
    r"(?!.*\b(?:now|again|thank))",
)
_TONE_OF_DOUBT = re.compile(r"[?🙄🙃😒😡😠😞👎]|(?<!\S)/s\b|\b(?:oh (?:great|good)|yeah right)\b")
_RESULT = phrases(r"already|twice|now|says")
_NOTHING_NEW = phrases(r"tried|again|back|first thing|zero|nada")
_SETBACKS = (_DENIAL, _DENIED_SUCCESS, _TROUBLE, _LIMITED, _CONTRAST)
_DOUBTS = (*_SETBACKS, _HEDGED, _IN_THE_PAST, _ELSEWHERE, _TONE_OF_DOUBT)
_CLAUSE_END = re.compile(r"[,.;!] | and ")
_A_TURN = phrases(r"but|(?:al)?though|tho|however|except|apart from|until|till")
_THANKS = re.compile(r"\W*(?:(?:many )?thank\w*|cheers|ta|sorry)\b.{0,25}")
_EXPLAINS = phrases(r"was|thank\w*|cheers")


def states_success(words: str) -> bool:
    return bool(_SUCCESS.search(words))


def is_good_news(words: str) -> bool:
    return states_success(words) and not objection_to_success(words)


def tells_that_it_is_gone(words: str) -> bool:
    """As "no dropouts all day" does, which a model takes for a report of dropouts."""
    return bool(_SYMPTOM_GONE.search(words)) and is_good_news(words)


def denies_success(words: str) -> bool:
    return bool(_DENIED_SUCCESS.search(_HARMLESS.sub("-", words)))


def holds_back(words: str) -> bool:
    """Whether any good news in it is denied, limited or followed by a "but"."""
    rest = _HARMLESS.sub("-", words)
    return any(sign.search(rest) for sign in (_DENIED_SUCCESS, _LIMITED, _CONTRAST))


def ends_in_trouble(words: str) -> bool:
    """The story of a cure may begin with trouble, but does not end with it."""
    last = _CLAUSE_END.split(_HARMLESS.sub("-", words))[-1]
    return bool(_TROUBLE.search(last) or _STILL_WRONG.search(last))


def ends_well(words: str) -> bool:
    """Nothing turns against it, and its last clauses raise no doubt."""
    rest = _HARMLESS.sub("-", words)
    clauses = [each for each in _CLAUSE_END.split(rest) if not _THANKS.fullmatch(each)]
    is_qualified = _A_TURN.search(rest) or _ELSEWHERE.search(rest)
    return not is_qualified and not any(sign.search("".join(clauses[-1:])) for sign in _DOUBTS)


def tells_a_result(words: str) -> bool:
    """Whether it says what came of a step, and is not glad of it."""
    rest = _HARMLESS.sub("-", words)
    return any(sign.search(rest) for sign in (*_SETBACKS, _TONE_OF_DOUBT, _RESULT))


def has_bad_news(words: str) -> bool:
    return tells_a_result(words) or bool(_NOTHING_NEW.search(_HARMLESS.sub("-", words)))


def objection_to_success(words: str) -> Literal["failed", "unclear"] | None:
    """What the words amount to, if less than a plain yes."""
    rest = _HARMLESS.sub("-", words)
    if not any(doubt.search(rest) for doubt in _DOUBTS):
        return "unclear" if _has_a_sequel(words) else None
    # Trouble that comes before the good news may be only the story of how it was mended.
    ending = _CONTRAST.split(rest)[-1]
    taken_back = ending != rest and (_DENIAL.search(ending) or _TROUBLE.search(ending))
    fell_short = _LIMITED.search(rest) and not _HEDGED.search(rest)
    return "failed" if taken_back or fell_short or _DENIED_SUCCESS.search(ending) else "unclear"


def _has_a_sequel(words: str) -> bool:
    """Whether the good news is followed by more about a device: "it boots, the screen is pink"."""
    clauses = _CLAUSE_END.split(words)
    good_news = [row for row, clause in enumerate(clauses) if states_success(clause)]
    sequel = clauses[good_news[-1] + 1 :] if good_news else []
    return any(concerns_the_desk(clause) and not _EXPLAINS.search(clause) for clause in sequel)
