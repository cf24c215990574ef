"""What a writer has already tried or ruled out, and which steps of a fix that leaves."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from graph.language.phrases import EMOJI, gap, phrases, plain
from graph.language.products import products_in, same_kind

# Between clauses, but not within "off and on" or "steps 1 and 2".
_BREAK = re.compile(
    r"((?:[.!?;:]|,(?! \d\b))(?:\s+|$)(?:(?:and|but|then|[-*•]) )*|\n\s*(?:[-*•] )?| [-–—] "
    rf"| {EMOJI} "
    r"| (?:and|but|then|or|yet|&|(?:al|even )?though)(?: then)? "
    r"(?!(?:then |back )*(?:on|off|in|\d)\b)"
    r"| (?=(?:even (?:after|with)|(?<!even )after (?:an? )?re\w+|despite|because|which|still"
    r"|it just|it only|no luck|with(?: no|out)"
    r"|that (?:won|is|keeps|does)\w*|just \w+ing|i['’]?ve)\b)"
    r"|(?<!\bi)(?<!ve)(?<!we)(?<!\bit)(?<!as)(?<!\bis) (?=already \w+ed\b))",
    re.IGNORECASE,
)
# One action's names, in every inflection. A phrase's action is the first that it names.
_ACTIONS = {
    "reconnect": phrases(
        r"re-?(?:join|connect|pair|add)\w*|unpair\w*|disconnect\w*|pair\w* \w+ again",
        rf"(?:forg[eo]t\w*|remov\w+){gap(3)}(?:network|wi-?fi|bluetooth)",
    ),
    "restart": phrases(
        r"re-?(?:start|boot|launch|open)\w*|power.?cycl\w+|(?:force.)?quit\w*",
        rf"(?:turn|switch|power)\w*{gap(3)}(?:off|on){gap(4)}(?:back )?(?:on|off)|off and on",
        r"clos(?:e|ed|ing) (?:the app|it)|(?:hard|soft) reset",
    ),
    "replug": phrases(r"(?:un|re-?)plug\w*(?! any)|re-?seat\w*|push\w*"),
    "update": phrases(rf"install\w*{gap(3)}updates?|updat\w+|upgrad\w+"),
    "reinstall": phrases(r"(?:re-?|un)install\w*"),
    "reset": phrases(r"reset\w*"),
    "swap": phrases(
        r"swap\w*|replac\w+|chang\w+|another|different|other|(?:put \w* ?)?new",
        r"(?<=tried )(?:[2-9]|two|three|four|several)(?! times)",
    ),
    "clean": phrases(r"clea[nr]\w*|wip(?:e|ed|ing)|brush\w*|empt\w+|delet\w+|cancel\w*|remov\w+"),
    "check": phrases(r"check\w*|ma[dk]\w+ sure|look\w*|test\w*"),
    "move": phrases(r"mov(?:e|ed|ing)"),
    "charge": phrases(r"(?:re)?charg(?:e|ed|ing)"),
}
_NEED_NO_OBJECT = {"restart", "reconnect", "replug", "update", "reinstall", "reset", "charge"}
_SAME_OBJECTS = {
    "cable": phrases(r"leads?|cords?|wires?"),
    "network": phrases(r"wi-?fi|wireless|hotspot"),
    "ink": phrases(r"toner|cartridges?"),
    "cache": phrases(r"cookies"),
    "app": phrases(r"program|client|browser|outlook|teams|zoom|chrome|excel|vpn"),
}
_FILLER = phrases(
    r"\w{1,2}|the|and|any|all|for|that|then|them|with|your|its?|are|not|off|both|too|again|from",
    r"seconds?|minutes?|already|tr(?:y|ied)|have|twice|times?|back|one|settings?|there|this|also"
    r"|did|out|turn\w*",
)
# All that may come before the verb. Any other subject, as in "it restarted", is no attempt.
_I_HAVE = (
    r"^(?:(?:yes|yeah|ok|so|i|ive|we|weve|he|she|have|has|had|its been|al+ready|also|just|even"
    r"|both),? )*"
)
_REMEDY_DONE = phrases(
    _I_HAVE + r"(?:re-?(?:start|boot|join|connect|install|pair|seat|plugg|launch|open|add|load)ed"
    r"|un(?:plugg|install|pair)ed|(?:factory |hard )?reset(?! link| e-?mail| my| need| pl)"
    r"|power.?cycled|checked|cleared|cleaned|swapped|made sure|toggled|flushed|(?:force.)?quit"
    r"|forgot(?:ten)? the (?:net|wi)\w+"
    rf"|(?:turned|switched|powered){gap(3)}off(?: and| then)+ (?:back )?on"
    r"|(?:gave|given) it an? re\w+|had it unplugged"
    r"|(?:did|done|followed) (?:an? (?:\w+ )?re\w+|steps?|all|both|everything|that|those|the \w+))",
    # "Tried to print" and "tried logging in" tell of the fault, and are no remedy.
    _I_HAVE
    + r"tr[iy]ed(?= )(?! (?:to (?!re|un|turn|clea|upd)|print|log|sign|open|send|call|connect"
    r"|(?:my |the )?(?:password|pin|code)|too many))",
)
# As likely the fault's cause as its remedy, unless the text says that it was an attempt.
_CHANGE_MADE = phrases(
    _I_HAVE + r"(?:updated|installed|changed|replaced|moved|removed|deleted|charged|plugged|ran|put"
    r"|turned|switched|disabled|enabled|held|pressed|closed|wiped|used|reset|cancell?ed|emptied"
    r"|took|tested|(?:logged|signed) out|added|joined|paired|disconnected|freed|shut|left it)"
)
_IN_VAIN = (
    r"(?:did|does|has|have)(?:nt| not) (?:help|fix|chang|solv|do any|ma[kd]e)\w*"
    r"|(?:did|does) nothing|ma[dk]es? no difference|no (?:luck|joy|change|difference)"
)
_EFFORT = phrases(_IN_VAIN, r"already|tried|still|same (?:thing|problem|issue|result)")
_FAILED_REMEDY = phrases(
    r"^(?!(?:no|some|any|every)thing|print|charg|scan|log|sign|sync|send|sav)"
    rf"(?:\w+ing|an?|new|re\w+)(?: \S+){{0,8}}? (?:{_IN_VAIN}|didnt work)",
    r"^even with (?:an? new|a different|another)",
    r"^(?:even after|despite)(?! (?:the|your|you) (?:repair|fix|replac))",
)
_AFTER_REMEDY = phrases(r"^after (?:an? |\w+ )?(?:restart|reboot|reinstall|reset)\w*")
_OUTCOME = re.compile(
    r"(?i) (?:(?:did|does|has|have)(?:n['’]?t| not| nothing)|ma[dk]es? no|(?:with |to )?no \w+$).*"
)
_LEAD_IN = re.compile(
    r"(?i)^(?:(?:yes|ok|so|i|we|(?:i|we)['’]?ve|have|already|also|just|even|after|with|despite"
    r"|it['’]?s been) )+"
)
_LISTED = phrases(
    r"^(?:(?!nothing|everything)\w+ing|(?:an? )?(?:different|new|another|other|re\w+)|the \w+$)"
)
# Negating one of these denies a fault. Negating anything else ("not printing") states one.
_FAULT = (
    r"jam\w*|stuck|broken|crack\w*|damaged?|frozen|freez\w+|crash\w*|slow|overheat\w*|hot|wet"
    r"|muted?|offline|errors?|problems?|issues?|loose|full|empty|dead|flat|swollen|smok\w+|flicker\w*"
    r"|drain\w*|dropp\w+|expired|locked|blocked|out of \w+|low on \w+|wrong with"
)
_DENIED = phrases(
    r"(?:not|never|no|nothing|without|(?:is|are|was|does|has|have)nt|dont think (?:its|it is))"
    rf"(?: (?:an?|any|been|is|even|really|actually|visible|paper|water|physical))* (?:{_FAULT})"
    r"(?! (?:enough|size|screen|speed|volume))",
    r"(?:its not|it isnt|^not) (?:the (?!first|same|right|only)\w+|an? \w+ (?:problem|issue))$",
    r"(?:is|are|works?|looks?|seems?|prints?|charges?) (?:all |just )?(?:fine|ok|okay)$",
)
_OUR_BRANCH = re.compile(r"\b[Ii]f\b[^.]{1,120}\b(?:IT|we|desk) (?:must|needs? to|ha(?:s|ve) to)\b")
_STEP_MARK = re.compile(r"(?im)^[ \t]*(?:[-*•]|(?:step )?\d{1,2}[.):])[ \t]+| \d\) |(?<=\.) \d\. ")
# What comes before and after a step's main action.
_SETTING = re.compile(r"^(?:in|on|if|with|once|for|when|save) [^,]{1,80}, ")
_AFTERWARDS = re.compile(r", (?!then on\b)")
_STEP_NUMBERS = re.compile(r"\bsteps? (\d(?:(?:,| and| &|-| to) ?\d){0,9})")
_STEP_IN_WORDS = {
    1: phrases(r"step one|first (?:step|one|two|three)"),
    2: phrases(r"step two|second (?:step|one)|first (?:two|three)"),
    3: phrases(r"step three|third (?:step|one)|first three"),
    4: phrases(r"step four|fourth (?:step|one)"),
}
_EVERY_STEP = phrases(
    r"all (?:of )?(?:that|those|these|them)|(?:all|both|the|those|your) steps|everything you|both$"
)


def tried_in(text: str) -> list[str]:
    """The writer's own words for each thing that they have already tried."""
    attempts = (clause for clause, _, is_attempt in _clauses(text) if is_attempt)
    return list(dict.fromkeys(_OUTCOME.sub("", _LEAD_IN.sub("", each)) for each in attempts))


@lru_cache(maxsize=64)
def without_denials(text: str) -> str:
    """The text less the faults that it denies and the attempts that it reports. May be empty."""
    clauses = list(_clauses(text))
    kept, denying = [], False
    for clause, joint, is_attempt in clauses:
        denied = denying or bool(_DENIED.search(plain(clause)))
        denying = denied and joint == " or "
        if not (is_attempt or denied):
            kept.append(clause + joint)
    if len(kept) == len(clauses):
        return text
    return re.sub(r" (?:and|but|or|then)$", "", "".join(kept).strip()).strip(",;:-–— ")


def sends_some_to_the_desk(fix: str) -> bool:
    return bool(_OUR_BRANCH.search(fix))


def has_list(fix: str) -> bool:
    return len(_STEP_MARK.findall(fix)) > 1


def steps_of(fix: str) -> list[str]:
    """A fix's steps without their numbers: the items of its list, or else its sentences."""
    _, *items = _STEP_MARK.split(fix)
    steps = items if len(items) > 1 else re.split(r"(?<=[.!?])\s+(?=[A-Z])|\n", fix)
    return [step.strip() for step in steps if re.search(r"[^\W\d]", step)]


def untried(steps: Sequence[str], tried: Sequence[str]) -> list[str]:
    """Those of a fix's steps, given whole and in order, that no attempt covers."""
    attempts = [plain(attempt) for attempt in tried]
    return [
        step
        for number, step in enumerate(steps, 1)
        if not any(_names_step(each, number) or _covers(each, plain(step)) for each in attempts)
    ]


def _clauses(text: str) -> Iterator[tuple[str, str, bool]]:
    """Each clause, what joins it to the next, and whether it reports an attempt."""
    pieces = _BREAK.split(text)
    effort, in_list, device_acts = bool(_EFFORT.search(plain(text))), False, False
    for clause, joint in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        words = plain(clause)
        # In "my laptop froze and restarted", nobody tried anything.
        is_attempt = _is_attempt(words, effort, in_list) and not (
            device_acts and re.match(r"re\w+ed(?: itself| again|$)", words)
        )
        in_list = (is_attempt or words.endswith("tried")) and not re.search(r"[.!?]|but", joint)
        device_acts = not is_attempt and joint in (" and ", " and then ", " then ")
        yield clause.strip(), joint, is_attempt


def _is_attempt(words: str, effort: bool, in_list: bool) -> bool:
    return bool(
        _REMEDY_DONE.match(words)
        or _FAILED_REMEDY.match(words)
        or ((effort or in_list) and _CHANGE_MADE.match(words))
        or (in_list and _LISTED.match(words))
        or (effort and _AFTER_REMEDY.match(words))
    )


def _names_step(attempt: str, number: int) -> bool:
    for numbers in _STEP_NUMBERS.findall(attempt):
        is_range = re.fullmatch(r"\d(?:-| to )\d", numbers)
        if str(number) in numbers or (is_range and int(numbers[0]) < number < int(numbers[-1])):
            return True
    in_words = _STEP_IN_WORDS.get(number)
    return bool(_EVERY_STEP.search(attempt) or (in_words and in_words.search(attempt)))


def _covers(attempt: str, step: str) -> bool:
    """Whether the attempt is the step's main action, done to the same thing."""
    step = _SETTING.sub("", step.split(". ")[0])
    done, asked = _action(attempt), _action(_AFTERWARDS.split(step)[0])
    shared = _objects(attempt) & _objects(step)
    if done == asked and done in _NEED_NO_OBJECT:
        ours, theirs = _targets(attempt), _targets(step)
        if ours and not theirs and done == "restart":
            return not ours & {"router", "app", "network"}
        if done == "restart" and not ours and "network" in theirs:
            return False  # "it" is the device, not its Wi-Fi switch
        return not ours or not theirs or any(same_kind(a, b) for a in ours for b in theirs)
    alike = (done and done == asked) or asked == "check"
    return len(shared) >= (1 if alike and done not in _NEED_NO_OBJECT else 2)


def _action(words: str) -> str | None:
    hits = [
        (hit.start(), action) for action, name in _ACTIONS.items() if (hit := name.search(words))
    ]
    return min(hits, key=lambda hit: hit[0])[1] if hits else None


def _targets(words: str) -> set[str]:
    software = {name for name in ("app", "network") if name in _objects(words) or name in words}
    return products_in(words) or software


def _objects(words: str) -> set[str]:
    for name, synonyms in _SAME_OBJECTS.items():
        words = synonyms.sub(name, words)
    for pattern in (_ACTIONS["swap"], _ACTIONS["clean"], _ACTIONS["check"], _FILLER):
        words = pattern.sub("", words)
    nouns = (word for word in re.findall(r"[a-z]+", words) if not products_in(word))
    return {re.sub(r"(?:ies|ing|e[sd]|[esy])$", "", noun) for noun in nouns}
