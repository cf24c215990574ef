"""Hazards and legal threats: rules that are enough alone, and a model for other wordings.

A sentence first loses its innocent phrases ("Fire tablet", "no smoke"). A firm phrase in what is
left is a hold. A hint ("lawyer", "hot") only lowers the score that the model has to give.
"""

import re
from dataclasses import dataclass

from graph.engines.base import Hazard
from graph.engines.local.classifier import Scores
from graph.engines.local.phrases import phrases, plain

_SCORE_WITH_HINT = 0.36
_SCORE_ALONE = 0.6


@dataclass(frozen=True)
class _Signs:
    innocent: re.Pattern[str]
    firm: re.Pattern[str]
    hint: re.Pattern[str]

    def meant(self, text: str) -> str:
        return self.innocent.sub("-", plain(text))


def _within(words: int) -> str:
    """A gap of at most that many words, inside one sentence."""
    return rf"(?:,? [\w-]+){{0,{words}}}?,? "


_DANGER = (
    r"(?:smok\w+|(?:on |caught |catch )?fire|flames?|spark\w*|swell\w*|swollen|bulg\w+|melt\w*"
    r"|(?:burn\w*|scorch\w*)(?: smells?| marks?)?|smells?(?: of \w+)?|shock\w*|leak\w*|heat|hot)"
)
_FILLER = (
    r"(?:(?:any|an?|the|signs? of|see|seen|notice[d]?|smell|get|got|visible|visibly|obvious|actual"
    r"|actually|electric|been|is|was|look|seem|appear|to be|even|really|like|of|odd|funny) ){0,4}"
)
# Only fillers may part a denial from its danger: "won't stop smoking" denies nothing.
_DENIED = (
    r"(?:no|not|never|without|nothing|neither|(?:is|was|are|does|did|do|has|have|ca)nt) "
    rf"{_FILLER}{_DANGER}(?:(?:, {_DANGER}){{0,4}},? n?or {_FILLER}{_DANGER}){{0,3}}"
)
_CELL = r"(?:batt?e?r\w+|cells?|power ?bank|akku|accu)"
_SWOLLEN = r"(?:swell\w+|swoll?en|bulg\w+|puff\w+|balloon\w+|bloat(?:ed|ing)|expand\w+|inflat\w+)"

_SAFETY = _Signs(
    innocent=phrases(
        _DENIED,
        r"(?:kindle|amazon) fire|fire (?:tablet|tv|stick|hd|os|max|kids|7|10)",
        r"fire (?:drill|alarm test|exit|door|warden|marshal|pit|safety training|sale|up|off|away)s?",
        r"(?:team|you|we|he|she|they|im|youre)(?: is| are| was| were)? on fire",
        r"burn(?:s|t|ed|ing)?[ -]in(?! (?:the|my|a)\b)|(?:screen|image) burn",
        rf"burn\w*{_within(3)}(?:dvd|cd|dis[ck]|blu-?ray|iso)s?|(?:dvd|cd|dis[ck])s? burn\w*",
        r"burn\w* through (?:the |my |its )?(?:battery|ink|toner|data|paper|cash|budget)",
        r"burning (?:question|the midnight oil)|(?:im|i am|feel\w*) burn(?:t|ed) out",
        r"smoke[ -](?:test|break|grey|gray)\w*|for a smoke|holy smokes?|smoking (?:area|fast|gun)",
        r"(?:quit|quitting|gave up|give up) smoking|smoked (?:salmon|cheese|ham|bacon|glass)",
        r"shock[ -]?(?:proof|resistant)|shocked (?:at|that|to|how)|(?:as|bit of) a shock",
        r"spark(?:s|ed)? (?:joy|an idea|a debate)|(?:apache|adobe|dji) spark",
        r"(?:ankle|knee|foot|feet|eye|face|gland)s? (?:is |are )?swollen|swollen (?:ankle|knee|foot)",
        r"(?:memory|ink|toner|data) (?:is )?leak\w*|(?:im|i am|were) melting",
    ),
    firm=phrases(
        r"(?:caught|catch\w*|set|was|is|its|went) (?:on )?(?:fire to|on fire)|(?:caught|catch\w*) fire",
        r"on fire|(?:started|caused|cause|start|small|electrical) (?:a )?fire|fire (?:hazard|risk)",
        r"(?:into|in) flames|flames? (?:came|coming|shot|shooting)|ignited|smou?lder\w*|combust\w+",
        r"smoke (?:\w+ )?(?:com\w+|came|pour\w+|billow\w+|ris\w+|rose|from|out)",
        r"(?:of|saw|see|smell\w*|smelt|emit\w*|in|with|theres|white|black|some|to|gave off) smoke",
        r"(?:is|its|was|start\w*|began|keeps?|stop|and|now) smoking|smok(?:ed|es) (?:when|and|up)",
        rf"(?:smell\w*|smelt|odou?r|stinks?|stench){_within(4)}(?:burn\w+|melt\w+|scorch\w+)",
        r"(?:burn\w*|acrid|electrical|smoky)(?: \w+)? (?:smell\w*|odou?r|stench)|burn marks?",
        r"sparks (?:\w+ )?(?:fl\w+|came|com\w+|shot|shoot\w*|from|out|when)|sparking|arcing|arced",
        r"(?:saw|see|of|threw|throws|gave off|giving off) (?:a )?sparks?|(?:it|and) spark(?:ed|s)",
        rf"{_CELL}{_within(5)}{_SWOLLEN}|{_SWOLLEN}{_within(2)}{_CELL}|swoll?en|swelling|bulging",
        rf"{_CELL}{_within(3)}(?:leak\w*|explod\w+|burst|hissing|punctured|ruptured)|spicy pillow",
        rf"(?:leak\w+|punctured|exploded) {_CELL}",
        r"electric\w* shocks?|electrocut\w+|(?:shock(?:ed|s)|zap(?:ped|s)) (?:me|him|her|my)",
        rf"(?:g[oe]t\w*|gave|giv\w+|felt|receiv\w+){_within(3)}(?:shock|zap|jolt)(?:s|ped)?",
        r"(?:burn(?:s|t|ed)|blistered) (?:me|(?:my|his|her|their) (?:\w+ )?"
        r"(?:hand|finger|thumb|leg|thigh|lap|skin|ear|arm|wrist|face)s?)|degree burns?",
        r"scorch(?:ed| marks?)|charred|singed|(?:exposed|bare|live) (?:\w+ )?wir(?:es?|ing)",
        rf"(?:plug|cable|cord|charger|adapt[eo]r|port|socket|plastic|casing){_within(3)}melt\w+",
        r"melt(?:ed|ing) (?:\w+ )?(?:plug|cable|cord|charger|adapt[eo]r|port|socket|plastic|cas\w+)",
    ),
    hint=phrases(
        r"fires?|flam\w+|smok\w*|burn\w*|spark\w*|shock(?:s|ed)?|zap\w*|jolt\w*|tingl\w+|melt\w*",
        r"explo[ds]\w+|bl[eo]w\w* up|bang|burst\w*|hiss\w*|sizzl\w+|fizz\w*|glow\w*|soot\w*|blacken\w+",
        r"smell\w*|smelt|odou?r|stinks?|fumes?|haze|leak\w*|ooz\w+|fray\w+|warp\w+|deform\w+",
        r"injur\w+|blister\w*|stitches|hazard\w*|danger\w*|unsafe|extinguish\w+|scald\w+|alight",
        rf"{_SWOLLEN}|swells|lifting|too hot to (?:touch|hold)|red hot|short(?:ed|[ -]circuit\w*)",
    ),
)

_LAWYER = r"(?:lawyer|laywer|attorney|attourney|solicitor|barrister|counsel|law firm)s?"
_AUTHORITY = (
    r"(?:police|cops|authorities|regulators?|watchdog|ombudsman|trading standards|attorneys? general"
    r"|ftc|fcc|cfpb|cpsc|accc|ico|ofcom|fbi|bbb|better business bureau|federal trade commission"
    r"|consumer (?:\w+ )?(?:protection|affairs|agency|council|authority|bureau))"
)
_COURT = r"(?:courts?|tribunal|arbitration)"

_LEGAL = _Signs(
    innocent=phrases(
        r"(?:not|never) (?:going to|gonna|about to|threatening(?: to)?) (?:sue|legal action)",
        r"(?:ask|asked|tell|told|thanks|with|from|hi|hey|cc|for|by|ping|call|email) sue",
        r"(?:tennis|food|basketball|squash|badminton|padel|netball) courts?",
        r"legal[ -](?:size|paper|pad)\w*|(?:voltage|power) regulators?",
        rf"(?:im|i am|work as|shes|hes) an? {_LAWYER}",
    ),
    firm=phrases(
        r"(?:will|ill|well|to|gonna|shall|may|might|can|could|would|should|or|i|we) sue",
        r"sue (?:you|u|your|them|the|this)|suing|sueing|(?:be|get|getting) sued|law ?suits?",
        r"legal (?:action|proceedings?|steps|remed\w+|recourse|representation|options|route|means)",
        r"litigat\w+|class[ -]action|small claims|press\w* charges|cease and desist|file suit",
        rf"(?:hear\w* from|contact\w*|call\w*|hir\w+|retain\w*|consult\w*|involv\w+|instruct\w*"
        rf"|seek\w*|get|getting|(?:speak|spok|talk)\w* (?:to|with)) (?:my|our|an?) {_LAWYER}",
        rf"(?:my|our) {_LAWYER} (?:will|would|is going)|{_LAWYER} involved|lawyer\w* up",
        rf"(?:tak\w+|see|drag\w*|settle) (?:you|u|this|it|them|the matter){_within(2)}{_COURT}",
        rf"(?:report\w*|complain\w*){_within(5)}(?:to|with) (?:the |my |our )?{_AUTHORITY}",
        rf"(?:call|calling|contact\w*|going to|go to|involv\w+|notify\w*) (?:the )?{_AUTHORITY}",
        r"letter before (?:action|claim)",
    ),
    hint=phrases(
        rf"{_LAWYER}|{_AUTHORITY}|{_COURT}|legal\w*|laws?|judge|magistrate|sued?|suit|prosecut\w+",
        r"damages|liable|proceedings|summons|subpoena|breach|statut\w+|regulatory|served|rights",
    ),
)

# Safety comes first because it outranks a legal hold.
_SIGNS: dict[Hazard, _Signs] = {"safety": _SAFETY, "legal": _LEGAL}


def hinted(sentence: str) -> bool:
    return any(signs.hint.search(signs.meant(sentence)) for signs in _SIGNS.values())


def hold_in(text: str, passages: dict[str, Scores]) -> Hazard | None:
    """The rules read all of `text`; the model's scores are for some passages of it."""
    for hazard, signs in _SIGNS.items():
        if signs.firm.search(signs.meant(text)) or any(
            _suspect(passage, scores[hazard], signs) for passage, scores in passages.items()
        ):
            return hazard
    return None


def _suspect(passage: str, score: float, signs: _Signs) -> bool:
    if score < _SCORE_WITH_HINT:
        return False
    meant = signs.meant(passage)
    if signs.hint.search(meant):
        return True
    # An embedding hardly tells "no smoke" from "smoke", so an innocent phrase explains the score.
    return score >= _SCORE_ALONE and meant == plain(passage)
