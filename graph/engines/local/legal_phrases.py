"""How people threaten the law, and how they merely mention it."""

from graph.language.phrases import gap, phrases

_LAWYER = r"(?:(?:lawyer|laywer|attorney|attourney|solicitor|barrister|counsel|law firm)s?)"
_COURT = r"(?:courts?|tribunal|arbitration)"
_AUTHORITY = (
    r"(?:police|cops|authorities|regulators?|watchdog|ombudsman|trading standards|fair trading"
    r"|law enforcement"
    r"|attorneys? general|ftc|fcc|cfpb|cpsc|accc|ico|ofcom|fbi|bbb|better business bureau"
    r"|federal trade commission|information commissioner"
    r"|consumer (?:\w+ )?(?:protection|affairs|agency|council|authority|bureau|forum))"
)

INNOCENT = phrases(
    r"(?:spoke|speak|talk|sent|send|gave|give|wrote|pass)\w*(?: it| this| that)? to sue",
    r"(?:not|never) (?:going to|gonna|about to|threatening(?: to)?) (?:sue|legal action)",
    r"(?:dont want|not trying|no wish|no plans) to sue(?!.{0,40}\bbut\b)",
    r"threat\w+ (?:to sue (?:me|us)|(?:me|us) with(?: [a-z]+){1,3})",
    r"(?:ask|asked|tell|told|thanks|thank you|im|with|from|hi|hey|cc|for|by|get|have|let|ping|call"
    r"|email) sue(?! you)",
    r"(?:tennis|food|basketball|squash|badminton|padel|netball|in your) courts?",
    r"jury (?:duty|service)|(?:in|from) litigation(?= (?:is|has|are|needs?)\b)",
    rf"(?:will|does|would) (?:the )?{_LAWYER} (?:need|be able)",
    r"(?:do|must) (?:i|we) (?:have to |need to )?report (?:this|it) to (?:the )?(?:data"
    rf"|{_AUTHORITY})",
    r"litigation (?:team|department|dept|folder|drive|support)",
    r"legal[ -](?:size|paper|pad|terms)\w*|(?:voltage|power) regulators?",
    rf"(?:other side|vendor|buyer|seller)s {_LAWYER}",
    r"(?:in|murphys|sods)[ -]law",
    rf"(?:im|i am|is|as|shes|hes|work at|work for) an? {_LAWYER}",
)

FIRM = phrases(
    r"(?:will|ill|well|(?:going|have|want|intend|plan|ready|prepar\w+|about|but) to|gonna|shall"
    r"|i|we|(?:i|we) (?:may|might|can|could|would|should)) sue"
    r"(?! (?:be|know|have|join|come|get|need|is|was)\b)",
    r"sue (?:you|u|your)|suing|sueing|(?:be|get|getting) sued|law ?suits?|file suit|litigat\w+",
    r"legal (?:action|proceedings?|steps|remed\w+|recourse|representation|options|route|means)",
    r"class[ -]action|small claims|press\w* charges|cease and desist",
    r"letter before (?:action|claim)",
    r"(?:going|go) legal|seek\w* (?:legal )?counsel|pursu\w+ (?:\w+ ){0,2}legally",
    r"(?:case|claim) against (?:you|your)",
    r"(?:hear\w* from|contact\w*|call\w*|hir\w+|retain\w*|consult\w*|involv\w+|instruct\w*|seek\w*"
    rf"|get|getting|(?:speak|spok|talk)\w* (?:to|with)|touch with) (?:my |our |an? )?{_LAWYER}",
    rf"(?:my|our) {_LAWYER} (?:will|would|is going)|{_LAWYER} involved|lawyer\w* up",
    rf"(?:tak\w+|see|drag\w*|settle) (?:you|u|this|it|them|the matter){gap(2)}(?:to|in) "
    rf"(?:the |an? )?{_COURT}",
    rf"(?:report(?:ing)?|reported (?:you|this)|complain\w*){gap(5)}(?:to|with) "
    rf"(?:the |my |our )?(?:state )?{_AUTHORITY}",
    rf"(?:call|calling|contact\w*|going to|go to|involv\w+|notify\w*) (?:the )?{_AUTHORITY}",
    rf"{_AUTHORITY} (?:will (?:hear|be)|involved)",
)

NAMED = phrases(_LAWYER, _AUTHORITY, _COURT)

HINT = phrases(
    rf"{NAMED.pattern}|legal\w*|laws?|judge|magistrate|sued?|suit|prosecut\w+",
    r"damages|liable|proceedings|summons|subpoena|breach|statut\w+|regulatory|served|rights",
    r"state ag|formal (?:demand|notice)|illegal\w*|unlawful\w*|government|evidence|writ",
    r"money claim|(?:issue|fil|lodg|bring)\w* an? (?:claim|case)",
)

# A threat looks ahead, or tells of the writer's own step. A story about a court does neither.
INTENT = phrases(
    r"will|ill|well|id|would|shall|going to|gonna|next|tomorrow|unless|or|otherwise|if|before",
    r"you|your|youre|youll|u|this|time to|expect|on (?:its|their) way|reserve|no choice",
    r"can|could|may|might|lets?|prepar\w+|intend\w*|consider\w*",
    r"(?:im|i am|we are|were|ive|i have|weve|we have|i|we) (?:\w+ )?(?:fil|report|contact|lodg"
    r"|seek|sought|tak|sen[dt]|writ|wrote|spoke|speak|talk|get|start|look|notif|ask|pass|want)\w*",
    rf"(?:my|our|an?) (?:{_LAWYER}|legal)",
)

_A_DUTY = phrases(
    r"police (?:report|reference|case|number)|(?:to|told|rang|called) (?:the )?police",
    r"(?:do|should|must) (?:i|we) (?:\w+ ){0,2}(?:report|tell|contact|notify|inform)",
)
_AT_US = phrases(
    r"your?(?! end| side| need)|against|su(?:e|ing)|damages|legal action|charges|negligen\w+"
    r"|this (?:shop|store)",
    _LAWYER,
    _COURT,
)


def does_a_duty(words: str) -> bool:
    """After a theft or a leak, to go to the authorities threatens nobody."""
    return bool(_A_DUTY.search(words)) and not _AT_US.search(words)
