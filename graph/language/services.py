"""The service that a text speaks of: a common one by any of its names, or a desk's own."""

import re

from graph.language.products import products_in

_STAND_IN = "the service"

_COMMON = {
    kind: re.compile(rf"\b(?:{names})\b", re.IGNORECASE)
    for kind, names in {
        "email": r"e-?mails?|(?:web|g)?mail|mailbox(?:es)?|inbox|outlook|exchange",
        "network": r"wi-?fi|wireless(?! (?:mouse|keyboard|head|ear|charg|speaker))|wlan|internet"
        r"|broadband|network(?! (?:drive|share|folder|printer))",
        "vpn": r"vpn|global ?protect|any ?connect|forticlient|wireguard|remote access",
        "shared files": r"(?:shared?|network|[d-z]:?) (?:drives?|folders?)|file (?:server|share)s?"
        r"|network shares?",
        "printing": r"print(?:ing|ers?|s)?",
        "website": r"web ?site|web ?shop|online (?:shop|store)|home ?page|(?<=your )site",
        "card payments": r"card (?:payment|reader|machine|terminal)s?|contactless|chip and pin",
        "phone lines": r"(?:desk|office) ?phones?|phone (?:lines?|system)|landlines?|switchboard",
    }.items()
}
# What the statement of any outage may hold beside the name of what is down.
_NO_NAME = re.compile(
    r"(?:a|an|the|our|my|your|all|any|some|no|not|is|are|was|has|have|be|been|being|do|does|i|we"
    r"|you|it|they|to|of|in|into|on|onto|at|for|from|with|and|or|but|since|when|after|this|that"
    r"|can|cannot|will|\w+n['’]?t|nobody|nothing|everyone|one|people|staff|user|customer|office"
    r"|company|whole|today|morning|now|currently|very|down|up|out|outage|offline|unavailable"
    r"|unreachable|unable|broken|slow|error|problem|issue|system|service|server|app|application"
    r"|portal|site|page|tool|get|getting|keep|show|give|time|timing|log|logging|login|sign"
    r"|microsoft|ms|google|adobe|apple"  # makers of many services
    r"|(?:work|load|open|connect|respond|reach|access|fail|send|start|crash)(?:ing|ed|e)?)s?",
    re.IGNORECASE,
)
# "The VPN is fine, but…" names it only to rule it out.
_RULED_OUT = re.compile(
    r"(?:[\w-]+ ){1,3}(?:is|are|works?|seems?) (?:fine|ok|okay)\b", re.IGNORECASE
)
_WORD = re.compile(r"[^\W\d_][\w'’]+")


def names_in(outage: str) -> set[str]:
    """What is down: a name of its own, or else a common service, a device or any other noun."""
    words = [w for w in _WORD.findall(_without_common(outage, " ")) if not _NO_NAME.fullmatch(w)]
    known = _common_in(outage) or products_in(outage)
    # A capital that only begins the sentence shows no name.
    proper = [w for w in words if w[0].isupper() and not (known and outage.startswith(w))]
    own = {_stem(word) for word in proper if not products_in(word)}
    return own or known or set(map(_stem, words))


def is_named(names: set[str], text: str) -> bool:
    text = _RULED_OUT.sub("", text)
    spoken_of = _common_in(text) | products_in(text) | set(map(_stem, _WORD.findall(text)))
    return bool(names & spoken_of)


def without_names(names: set[str], text: str) -> str:
    """What is said of the service, whichever it is."""
    text = _WORD.sub(lambda word: "\0" if _stem(word[0]) in names else word[0], text)
    text = _without_common(text, "\0")
    return re.sub(r"(?i)(?:\b(?:the|my|our|your) )?\0(?: \0)*", _STAND_IN, text)


def _common_in(text: str) -> set[str]:
    return {kind for kind, names in _COMMON.items() if names.search(text)}


def _without_common(text: str, stand_in: str) -> str:
    for names in _COMMON.values():
        text = names.sub(stand_in, text)
    return text


def _stem(word: str) -> str:
    return re.sub(r"['’]?s$", "", word.lower())
