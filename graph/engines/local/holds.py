"""Hazards and legal threats: rules that are enough alone, and a model for other wordings.

A sentence first loses its innocent phrases ("Fire tablet", "no smoke"). A firm phrase in what is
left is a hold. A hint ("lawyer", "hot") only lowers the score that the model has to give.
"""

import re
from dataclasses import dataclass

from graph.engines.base import Hazard
from graph.engines.local.classifier import Scores
from graph.engines.local.phrases import phrases, plain

_SCORE_ALONE = 0.52


@dataclass(frozen=True)
class _Signs:
    innocent: re.Pattern[str]
    firm: re.Pattern[str]
    hint: re.Pattern[str]
    score_with_hint: float
    needs: re.Pattern[str] = re.compile("")  # without this the model is not believed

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
_THING = (
    rf"(?:{_CELL}|(?:plug|cable|cord|lead|wire|charger|adapt[eo]r|port|socket|outlet|plastic|casing|case"
    r"|laptop|\w*book|computer|pc|\w*phone|tablet|ipad|printer|monitor|screen|tv|router|speaker|dock"
    r"|device|unit|machine|thing|supply|psu|\w*board|connector)s?)"
)
_MAINS = r"(?:breakers?|rc[db]o?|gfci|fuse ?(?:box|board)|electrics|electricity|circuits?|mains)"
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
        r"(?:caught|catch\w*) (?:on )?fire|set fire to",
        rf"(?:its?|{_THING}){_within(3)}(?:on fire|swoll?en|swelling|bulging|exploded|blew up(?! with))",
        r"(?:started|caused|cause|start|small|electrical) (?:a )?fire|fire (?:hazard|risk)",
        r"(?:into|in) flames|flames? (?:came|coming|shot|shooting)|ignited|smou?lder\w*|combust\w+",
        r"smoke (?:\w+ )?(?:com\w+|came|pour\w+|billow\w+|ris\w+|rose|from|out)",
        r"(?:of|saw|see|smell\w*|smelt|emit\w*|in|with|theres|white|black|some|to|gave off) smoke",
        r"(?:is|its|was|start\w*|began|keeps?|stop|and|now) smoking|smok(?:ed|es) (?:when|and|up)",
        rf"(?:smell\w*|smelt|odou?r|stinks?|stench){_within(4)}(?:burn\w+|melt\w+|scorch\w+)",
        r"(?:burn\w*|acrid|electrical|smoky)(?: \w+)? (?:smell\w*|odou?r|stench)|burn marks?",
        r"sparks (?:\w+ )?(?:fl\w+|came|com\w+|shot|shoot\w*|from|out|when)|sparking|arcing|arced",
        r"(?:saw|see|of|threw|throws|gave off|giving off) (?:a )?sparks?|(?:it|and) spark(?:ed|s)",
        rf"{_CELL}{_within(5)}{_SWOLLEN}|{_SWOLLEN}{_within(2)}{_CELL}",
        rf"(?:swoll?en|bulging|smoking|burnt|burned|melted|melting) (?:\w+ )?{_THING}",
        rf"{_THING} (?:\w+ )?(?:is|was|has|got|started) (?:burn(?:ing|t|ed))(?! (?:hot|out|up))",
        rf"trip(?:s|ped|ping)? (?:out )?(?:\w+ ){{0,2}}{_MAINS}|{_MAINS}{_within(2)}trip(?:s|ped|ping)",
        r"(?:choking|strangulation|safety|shock|burn) (?:hazard|risk)|lacerat\w+",
        rf"{_CELL}{_within(3)}(?:leak\w*|explod\w+|burst|hissing|punctured|ruptured)|spicy pillow",
        rf"(?:leak\w+|punctured|exploded) {_CELL}",
        r"electric\w* shocks?|electrocut\w+|(?:shock(?:ed|s)|zap(?:ped|s)) (?:me|him|her|my)",
        rf"(?:g[oe]t\w*|gave|giv\w+|felt|receiv\w+){_within(3)}(?:shock|zap|jolt)(?:s|ped|ed)?"
        rf"{_within(5)}(?:touch\w*|{_THING})|(?:it|{_THING}) (?:\w+ )?(?:gave|giv\w+){_within(3)}shocks?",
        r"(?:burn(?:s|t|ed)|blistered) (?:me|(?:my|his|her|their) (?:\w+ )?"
        r"(?:hand|finger|thumb|leg|thigh|lap|skin|ear|arm|wrist|face)s?)|degree burns?",
        r"scorch(?:ed| marks?)|charred|singed|(?:exposed|bare|live) (?:\w+ )?wir(?:es?|ing)",
        rf"{_THING}{_within(3)}melt(?:ed|ing|s)",
    ),
    hint=phrases(
        r"fires?|flam\w+|smok\w*|burn\w*|spark\w*|shock(?:s|ed)?|zap\w*|jolt\w*|tingl\w+|melt\w*",
        r"explo[ds]\w+|bl[eo]w\w* up|bang|burst\w*|hiss\w*|sizzl\w+|fizz\w*|glow\w*|soot\w*|blacken\w+",
        r"smell\w*|smelt|odou?r|stinks?|fumes?|haze|leak\w*|ooz\w+|fray\w+|warp\w+|deform\w+",
        r"embers?|wisps?|reeks?|vent(?:ed|ing)|discolou?r\w+|copper|bow(?:ed|ing)|pillow|cushion|toxic",
        r"chok(?:ed|ing)|swallow\w*|bled|bleeding|blood|bruis\w+|wounds?|gash\w*|hurt|pinch\w+|cuts?(?! o)",
        r"injur\w+|blister\w*|stitches|hazard\w*|danger\w*|unsafe|extinguish\w+|scald\w+|alight",
        rf"{_SWOLLEN}|swells|lifting|too hot to (?:touch|hold)|red hot|short(?:ed|[ -]circuit\w*)",
    ),
    score_with_hint=0.34,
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
        r"threat\w+ (?:me|us) with (?:an? )?(?:legal \w+|law ?suits?|court)|to sue (?:me|us)",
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
        r"(?:going|go) legal|seek\w* (?:legal )?counsel|pursu\w+ (?:\w+ ){0,2}legally",
        r"letter before (?:action|claim)",
    ),
    hint=phrases(
        rf"{_LAWYER}|{_AUTHORITY}|{_COURT}|legal\w*|laws?|judge|magistrate|sued?|suit|prosecut\w+",
        r"damages|liable|proceedings|summons|subpoena|breach|statut\w+|regulatory|served|rights",
        r"state ag|formal (?:demand|notice)|illegal\w*|unlawful\w*|government",
    ),
    score_with_hint=0.25,
    # A threat looks ahead, or tells of the writer's own step. A story about a court does neither.
    needs=phrases(
        r"will|ill|well|shall|going to|gonna|next|unless|or|otherwise|if|before|prepared|intend\w*",
        r"you|your|youre|youll|u|time to|expect|on (?:its|their) way|reserve|consider\w*|no choice",
        r"(?:im|i am|we are|were|ive|i have|weve|we have|i|we) (?:\w+ )?(?:fil|report|contact|lodg"
        r"|seek|sought|tak|sen[dt]|writ|wrote|spoke|speak|talk|get|start|look|notif|ask|pass|want)\w*",
        rf"(?:my|our) (?:{_LAWYER}|legal)",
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
    if score < signs.score_with_hint:
        return False
    meant = signs.meant(passage)
    if not signs.needs.search(meant):
        return False
    if signs.hint.search(meant):
        return True
    # An embedding hardly tells "no smoke" from "smoke", so an innocent phrase explains the score.
    return score >= _SCORE_ALONE and meant == plain(passage)
