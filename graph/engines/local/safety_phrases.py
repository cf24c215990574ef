"""How people tell of a hazard, and how they use the same words harmlessly."""

from graph.language.phrases import gap, phrases

_CELL = r"(?:batt?e?r\w+|cells?|power ?bank)"
_THING = (
    rf"(?:{_CELL}|(?:plug|cable|cord|lead|wire|wiring|charger|adapt[eo]r|port|socket|outlet|plastic"
    r"|casing|case|laptop|\w*book|computer|pc|\w*phone|tablet|ipad|printer|monitor|screen|tv|router"
    r"|speaker|dock|device|unit|machine|thing|supply|psu|\w*board|connector|console|headset)s?)"
)
_MAINS = r"(?:breakers?|rc[db]o?|gfci|fuse ?(?:box|board)|electrics|electricity|circuits?|mains)"
_BODY = (
    r"(?:(?:my|his|her|their|\w+s) (?:\w+ )?(?:hand|finger|thumb|leg|thigh|lap|skin|ear|arm|wrist"
    r"|face|cheek|lip|palm|knee|foot|neck)s?)"
)
_SWOLLEN = r"(?:swell(?:s|ing|ed)|swoll?en|bulg\w+|puff(?:y|ed|ing)|balloon(?:ed|ing))"
_MISSHAPEN = (
    rf"(?:{_SWOLLEN}|bloat(?:ed|ing)|expand(?:ed|ing|s)|inflat\w+|deformed|misshapen|warped|lump"
    r"|hump|pillow|(?:getting|got|grown|gone) (?:bigger|fat\w*|thicker))"
)

_DANGER = (
    r"(?:smok\w+|(?:on |caught |catch )?fire|flames?|spark\w*|swell\w*|swollen|bulg\w+|melt\w*|hot"
    r"|(?:burn\w*|scorch\w*)(?: smells?| marks?)?|smells?(?: of \w+| burn\w+)?"
    r"|shock\w*|leak\w*|heat)"
)
# Only these may part a denial from its danger: "won't stop smoking" denies nothing.
_FILLER = (
    r"(?:(?:any|an?|the|signs? of|see|seen|noticed?|smell|get|got|g[ai]ven? me"
    r"|visibl[ey]|obvious|actual(?:ly)?"
    r"|electric|battery|been|is|was|look|seem|appear|to be|even|really|like|of|odd|funny) ){0,4}"
)
_DENIED = (
    r"(?:no|not|never|without|nothing|neither|(?:is|was|are|does|did|do|has|have|ca)nt) "
    rf"{_FILLER}{_DANGER}(?:(?:, {_DANGER}){{0,4}},? n?or {_FILLER}{_DANGER}){{0,3}}"
)

# Each takes its words out of every later check, so it must be unable to match a real hazard.
INNOCENT = phrases(
    r"(?:nobody|no[ -]one)s? (?:is |was |got )?(?:hurt|injured|harmed)",
    r"(?:dont|do not|no need to) (?:send|call) the fire brigade|nothing is burning",
    r"off at the (?:fuse ?box|breakers?)",
    _DENIED,
    r"bl[eo]w\w* (?:out )?(?:all )?(?:the )?(?:fluff|lint|dust|dirt|crumbs)",
    r"lump of (?:\w+ )?(?:fluff|lint|dust|dirt|hair|paper)",
    r"(?:kindle|amazon) fire(?! (?:is|was) on)",
    r"(?<!on )(?<!caught )fire (?:tablet|tv|stick|hd|(?:7|10)(?! (?:sec|min|hour|day)))",
    r"(?<!on )(?<!caught )fire (?:drill|alarm test|exit|door|warden|pit|training|sale)s?",
    r"(?<!on )(?<!caught )(?<!\ba )(?<!the )fire (?:up|off|away)",
    r"(?:team|you|we|he|she|im|youre)(?: is| are| was| were)? on fire|dumpster fire",
    r"(?:inbox|queue|backlog|sales|marketing|hair|pants)(?: is| are| was| were)? on fire",
    r"like a house on fire|world on fire|ears (?:are|were) burning",
    r"burning (?:the midnight oil|the candle|bridges)",
    r"burning (?:\w+ )?(?:money|cash|time|daylight|hours|budget)",
    r"burning (?:about |around |through )?[£$€]\d+",
    r"burn(?:t|ed)?-in|burn in(?! the| my| a\b)|burn(?:s|t|ed|ing) in(?=\W*$|[,.]| on| and| from)",
    r"(?:screen|display|image|logo|oled|panel) (?:\w+ ){0,2}burn(?:t|ed) in(?! half| two| the"
    r"| a\b)",
    r"shocked by (?:how|(?:the|your|that) (?:\w+ )?(?:price|cost|bill|quote|invoice|estimate))",
    r"(?:screen|image) burn|burning question|on fumes|hot[ -]melt",
    r"burn(?:ing)? (?!smell|odou?r|stink|mark|hot|plastic)(?:\w+ ){0,4}"
    r"(?:dvd|cd|dis[ck]|blu-?ray|iso)s?(?! drive| player)",
    r"(?:dvd|cd|dis[ck])s? burn(?:er|ing)|(?:im|i am|feel\w*) burn(?:t|ed) out",
    r"burn\w* through (?:the |my |its )?(?:battery|ink|toner|data|paper|cash|budget)"
    r"(?! (?:cas|cover|door|pack|tray|cable)\w*)",
    r"smoke[ -](?:test|break|grey|gray)\w*|for a smoke|holy smokes?|smoking (?:area|fast|gun|deal)",
    r"(?:quit|quitting|gave up|give up) smoking|smoked (?:salmon|cheese|ham|bacon|glass)",
    r"smells? (?:fine|ok|okay|normal|new|good|great|amazing|lovely|delicious)",
    r"(?:flipp|reset|check)\w* (?:the|its|both|my|her|his) (?:\w+ )?breakers?(?!.{0,80}\btrip)",
    r"hot[ -]?desk\w*|(?:ive|i have|i) pinched (?:the|an?|one)|from spark(?!s)",
    r"new (?:laptop|phone|gadget|car) smell|nothings (?:on fire|hot|sparking|smoking|burning)"
    r"|nothing (?:is|was) on fire|(?:its |is |was )?(?:not|isnt|wasnt) on fire",
    r"(?:^|(?<=the )|(?<=our ))spark(?:y|ie)(?= (?:had|has|is|was|said|says|came)\b)",
    r"(?:no idea|didnt (?:know|realise)) (?:\w+ ){1,3}(?:could|can) (?:catch fire|explode)",
    r"shock[ -]?(?:proof|resistant)|as a shock",
    r"(?<!got )(?<!get )shocked (?:at|that|how|to (?!the\b)\w+)",
    r"spark(?:s|ed)? (?:joy|an idea|a debate)|(?:apache|adobe|dji) spark",
    r"(?:memory|ink|toner|data) (?:is )?leak\w*|(?:im|i am) melting|bl[eo]w\w* up with",
    r"(?:glow\w*) (?:amber|green|blue)|(?:led|light)s? (?:is )?glow\w*",
)

FIRM = phrases(
    # Fire and smoke
    r"(?:caught|catch\w*) (?:on )?(?:fire|a?light)|set fire to",
    r"(?:started|caused?|small|electrical) (?:a )?fire|there(?:s| is| was) a fire(?! wall| alarm)",
    rf"(?:its?|{_THING}){gap(3)}(?:on fire|alight|exploded|blew up)|^fire\W*$",
    r"on fire(?! (?:tablet|tv|stick|hd|os|7|10)s?\b)|ablaze",
    r"(?:is|are|was|were|its|somethings?|started|keeps) (?:\w+ly |still |now )?burning"
    r"(?! (?:hot|out|up|through|to)\b)",
    r"(?:into|in) flames|flames? (?:came|coming|shot|shooting)|ignited|smou?lder\w*|combust\w+",
    r"smoke (?:\w+ )?(?:com\w+|came|pour\w+|billow\w+|ris\w+|rose|from|out|everywhere)",
    r"(?:of|saw|see|smell\w*|smelt|emit\w*|pour\w+|in|with|theres|white|black|some|gave off) smoke",
    rf"(?:its?|{_THING}){gap(4)}smok(?:ing|ed|es)|(?:start\w*|began|keeps?) (?:to smoke|smoking)",
    rf"(?:smell\w*|smelt|odou?r|stinks?|stench){gap(4)}(?:burn\w+|melt\w+|scorch\w+)",
    r"(?:burn\w*|acrid|electrical|smoky)(?: \w+)? (?:smell\w*|odou?r|stench)",
    # Damage by heat
    r"burn(?:t|ed) (?:right |clean )?(?:through (?:the|its)|in half|a hole)",
    r"burn marks?|scorch(?:ed| marks?)|charred|singed|singe marks?",
    r"(?:fused|welded) itself|(?:has|have) fused (?:to|into)",
    r"(?:its|it is|it has) melt(?:ed|ing)",
    rf"{_THING}{gap(3)}melt(?:ed|ing|s)|(?:smoking|burnt|burned|melted|melting) {_THING}",
    rf"{_THING} (?:\w+ )?(?:is|was|has|got|started) burn(?:ing|t|ed)(?! (?:hot|out|up))",
    # Electricity
    r"sparks (?:\w+ )?(?:came|com\w+|shot|shoot\w*|from|out|when)|sparking|arc(?:ing|ed"
    r"|s (?:against|when|across))",
    rf"(?:saw|see|threw|throws|g[ai]v\w+ off) (?:an? )?sparks?|(?:it|and|{_THING}) spark(?:ed|s)",
    r"electric\w* shocks?|electrocut\w+|(?:shock(?:ed|s)|zap(?:ped|s)) (?:me|him|her|my)",
    r"g[oe]t(?:s|ting)? (?:shocked|zapped)|^(?:i )?(?:just )?got an? (?:\w+ )?shock(?=\W*$)",
    rf"(?:g[oe]t\w*|felt|feel|receiv\w+){gap(3)}(?:shock|zap|jolt|tingl)\w*"
    rf"{gap(5)}(?:touch\w*|plug\w*|(?:from|off) it|{_THING})",
    rf"(?:it|{_THING}){gap(2)}(?:gave|giv\w+){gap(3)}(?:shock|zap|jolt)s?",
    rf"(?:trip|knock)(?:s|p?ed|p?ing)? (?:out )?(?:\w+ ){{0,2}}{_MAINS}",
    rf"{_MAINS}{gap(2)}trip(?:s|ped|ping)|(?:casing|case|body|chassis|metal) is live",
    r"(?:exposed|bare|live) (?:\w+ )?wir(?:es?|ing)",
    r"wires? (?:is |are )?(?:exposed|showing|(?:stick|pok)ing (?:out|through))",
    rf"(?:water|rain){gap(3)}(?:drip|pour|leak|com)\w*{gap(4)}(?:on|in|over)(?:to)?{gap(3)}"
    r"(?:racks?|cabinet|servers?|sockets?|extension|fuse ?box|ups|power strip)",
    # Batteries
    rf"{_CELL}{gap(5)}{_MISSHAPEN}|{_MISSHAPEN}{gap(2)}{_CELL}|spicy pillow",
    rf"(?:its?|{_THING}){gap(3)}{_SWOLLEN}|{_SWOLLEN} (?:\w+ )?{_THING}",
    rf"(?:back|bottom|underside|casing|cover) of{gap(6)}{_SWOLLEN}",
    rf"{_CELL}{gap(3)}(?:leak\w*|burst|hissing|punctured|ruptured)|(?:leak\w+|punctured) {_CELL}",
    rf"(?:track|touch) ?pad{gap(6)}(?:sticking|popping|pushed|lifting|rising|raised) (?:up|out)",
    # Injury
    rf"(?:it|{_THING}){gap(6)}(?:burn(?:s|t|ed)|blistered|scalded|cut|sliced) (?:me|{_BODY})",
    rf"(?:burn(?:t|ed)|cut|sliced) {_BODY} on (?:the|it|my) (?:\w+ )?(?:{_THING}|glass|edge)",
    r"(?:fire|choking|strangulation|safety|shock|burn) (?:hazard|risk)|lacerat\w+|degree burns?",
)

HINT = phrases(
    r"alight|ablaze|fires?|flames?|flaming|smok\w*|burn\w*|embers?",
    r"wisps?|soot\w*|blacken\w+|extinguish\w+",
    r"smell\w*|smelt|odou?r|stinks?|reeks?|fumes?|haze|toxic|monoxide|evacuat\w+",
    r"melt\w*|warp\w+|deform\w+|discolou?r\w+|glow\w*|(?:turn\w+|gone|went) (?:brown|yellow)",
    r"(?<!\bit )(?<!screen )(?:turn\w+|gone|went) black",
    r"(?:too|so) hot (?:to|that)|(?:an?|\w+ly) hot (?:spot|patch)|red hot|searing",
    r"brown mark|black marks? on the (?:plug|socket)",
    rf"{_CELL}{gap(2)}(?:very|really|extremely|so) hot",
    r"spark\w*|shock(?:s|ed)?|zap\w*|jolt\w*|tingl\w+|fray\w+|earth fault|buzz\w* up",
    r"(?<!from the )(?<!at the )copper",  # where it is no name of a place
    r"breakers?|rcd|fuse ?box|short(?:ed|[ -]circuit\w*)|sizzl\w+|fizz\w*|hiss\w*|bang",
    r"explo[ds]\w+|blew|burst\w*",
    rf"{_MISSHAPEN}|lift(?:ing|ed)|bow(?:ed|ing)|domed|rounded|splitting|curved",
    r"(?:push|forc)\w+ (?:up|out|apart)",
    r"leak\w*|ooz\w+|drip\w*|fused|(?:see|shows?|showing) (?:the )?wires|vent(?:ed|ing)",
    r"injur\w+|blister\w*|scald\w+|stitches|bled|bleeding|blood|bruis\w+|wounds?|gash\w*|hurt",
    r"cuts?(?! o)|sharp|jagged|pinch\w+|pinned|trapped|struck|(?:fell|falls?) on|emergency room",
    r"chok(?:ed|ing)|swallow\w*|mouth|toddler|(?:button|coin) (?:cell|batter\w+)s?|magnets?",
    r"hazard\w*|danger\w*|unsafe|(?:not|isnt) safe",
)
