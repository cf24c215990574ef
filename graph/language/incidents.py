"""Security incidents, which cannot wait in a queue. A false alarm costs less than a miss."""

import re
from typing import Literal

from graph.language.cues import is_specific
from graph.language.phrases import gap, phrases, plain
from graph.language.products import without_devices

Incident = Literal["phishing", "stolen_device", "compromised_account"]

_NEARBY = 200  # characters within which two cues belong to one story

_MESSAGE = (
    r"(?<!i )(?<!we )(?<!you )(?:(?:e-?)?mail(?:s|ed)?|messages?|text(?:s|ed)?|sms|whatsapp"
    r"|(?<!hdmi )links?|attachments?|dms?|invoices?"
    r"|caller|(?:got|had) a call|called(?! round| in| by| over)|rang|qr code|pop-?up)"
)
_SOMEONE = r"(?<!can )(?<!could )(?:some(?:one|body)(?: else)?s?|a stranger|hackers?|a guy)"
_SECRET = r"(?:password|credentials|creds|log ?in|details|card number|(?:mfa|2fa|the) code)"
_SIGN_IN = r"(?:sign|log)(?:g?ed)?[ -]?(?:in|on)s?"
_ACCOUNT = (
    r"(?:account|(?:e-?)?mails?|mailbox|inbox|password|log ?in|outlook|gmail|slack|credentials)"
)
# The device itself, and not something that belongs to it.
_DEVICE = (
    r"(?:device|usb stick|hard drive|yubikey|security key)s?(?! (?:charger|cable|case|password|pin"
    r"|stand|sleeve|lead|number|signal|connection|settings|contacts|photos|files|data|remote"
    r"|screen|pen|passcode|adapt[eo]r|driver|icon|sound)s?\b)"
)
_MY_DEVICE = rf"(?:my|our|the|his|her|their|an?) (?:[\w-]+ ){{0,2}}{_DEVICE}"
_THEFT = (
    r"stolen|stole(?! my (?!bag|back|car|ruck|work|device))|nicked|snatched|robbed|mugged|theft"
    r"|pickpocket\w*|burgl\w+|thie(?:f|ves)|(?:was|got|been) (?:swiped|pinched(?! between| in))"
    r"|broken? into|break-in"
)
_PUBLIC_PLACE = (
    r"(?:on|in|at) (?:the |an? |my )?(?:\w+ ){0,3}(?:train|bus|taxi|cab|uber|tube|plane|flight|tram"
    r"|metro|subway|airport|station|cafe|pub|restaurant|hotel|coffee shop|starbucks|gym|park)"
    r"(?! mode| wi-?fi)|on the \d\d?[:.]\d\d"
)
_NOT_MY_DOING = (
    r"(?:i|we) (?:didnt|did not|never|havent|have not|dont(?= rec)) (?:\w+ )?(?:request|ask|sen[dt]"
    r"|ma[kd]e|recogni[sz]e|set|creat|trigger|initiat|writ|wrot|authori[sz]|do (?:it|that))\w*\b"
    r"(?! yet| (?:up )?(?:an?|my|the) )"
    r"|(?:was|is|are|were)(?:nt| not) (?:from )?(?:me|mine)|not me"
    r"|(?:im not|i am not|i wasnt) (?:log|sign|try)\w+"
    r"|(?:ive|i have) never been|out of (?:nowhere|the blue)|middle of the night|i was asleep"
)
_HARDWARE = r"(?:wi-?fi|connection|signal|cable|battery|screen|charger|port|keyboard|device)"
_DUBIOUS = r"suspicious|dodgy|fake|sketchy|fishy|bogus|fraudulent|malicious|suss?|scam\w*"


def _together(*cues: str) -> list[re.Pattern[str]]:
    """Cues that tell of an incident when all are near each other, in any order."""
    return [phrases(cue) for cue in cues]


_COMPROMISED = [
    _together(r"hacked|ransom\w*|unauthori[sz]ed (?:access|log\w+|sign\w*)"),
    _together(_ACCOUNT, r"hijacked|compromised|taken over|breach(?:ed)?"),
    _together(rf"device{gap(3)}compromised"),
    _together(rf"(?:password|credentials|account|key|token){gap(3)}(?:leaked|stolen|exposed)"),
    _together(r"files|documents|drive", r"encrypted|locked|decrypt", r"pay(?:ment)?|demand\w*"),
    _together(r"files|documents|drive", r"bitcoin|btc"),
    _together(
        rf"{_SOMEONE} (?:(?:is|has|was|been|just|may|might|have|keeps|trying to|tried to) )*"
        r"(?:(?:logg?|sign|got|get|brok)\w* (?:in|on)(?: ?to| as)?|in|access\w*(?: to)?"
        r"|us(?:ed|ing)"
        rf"|changed|read\w*|knows|has|stole|took over) (?:me|(?:my|our) (?:\w+ )?{_ACCOUNT})"
    ),
    _together(rf"{_SOMEONE}{gap(3)}(?:{_SIGN_IN} (?:from|as me)|controlling|control of|as me)"),
    _together(
        r"(?:unusual|suspicious|strange|unknown|unfamiliar|unrecogni[sz]ed|weird|unexpected|random)"
        rf" (?:{_SIGN_IN}|activity|mfa|2fa|authenticator|verification)"
    ),
    _together(
        rf"{_SIGN_IN}(?: attempts?)? from", r"alert|notification|warning|new sign.in|im in(?= \w)"
    ),
    _together(
        rf"{_SIGN_IN}{gap(5)}(?:from|in) "
        r"(?:abroad|overseas|russia|china|nigeria|(?:an? )?(?:another"
        r"|different|foreign|unknown|strange) (?:country|location|ip|city))"
    ),
    _together(
        rf"{_SIGN_IN}|mfa|2fa|authenticator|duo|codes|(?:an?|\w+ion) code|prompts"
        r"|password (?:reset|was changed)"
        r"|forward\w*|rules?|sent (?:items|folder)|(?:e-?)?mails?|messages",
        _NOT_MY_DOING,
    ),
    _together(
        r"pop-?up|caller|called|rang|phoned",
        rf"(?:let|gave) (?:them|him|her|the (?:man|woman|guy)){gap(1)}"
        r"(?:remote|access|control|[io]n(?:to)?|connect)"
        rf"|(?:made|got|had|told) me{gap(2)}(?:install|download)\w* (?:anydesk|teamviewer)",
    ),
    _together(
        r"(?:authenticator|mfa|2fa|duo) (?:\w+ ){0,2}(?:went off|going off|ping\w+|buzz\w+)",
        r"all night|overnight|last night|(?:\d\d|dozens of|a dozen) times",
    ),
    _together(r"keeps?|loads|lots|constant\w*|flood\w*", rf"approv\w+ (?:\w+ )?{_SIGN_IN}"),
    _together(
        r"from (?:me|my (?:account|address|e-?mail))"
        r"|(?:account|e-?mail|outlook) (?:\w+ ){1,2}sending"
        r"|says? i sent",
        rf"spam\w*(?! folder)|phishing|weird|strange|odd|{_DUBIOUS}",
    ),
]
_STOLEN = [
    _together(_DEVICE, _THEFT),
    _together(r"(?:its|it has|it was|it got) (?:just |now )?(?:been )?(?:nicked|stolen|snatched)"),
    _together(rf"(?:lost|misplaced|mislaid) {_MY_DEVICE}(?! (?:after|from) the (?:update|list))"),
    _together(
        rf"(?:^lost|lost work|lost company) {_DEVICE}|{_DEVICE} lost (?:somewhere|on the|at)"
        rf"|cant find {_MY_DEVICE} anywhere"
    ),
    _together(
        rf"{_DEVICE} (?:(?:is|was|has|been|got|gone|went) )+(?:lost|missing|taken|disappeared)"
        r"(?=\W*$|,| (?:from (?:my|the) (?:desk|car|bag|office|locker)|on the|at|since|last|and))"
    ),
    _together(rf"(?:left|forgot) {_MY_DEVICE}(?: \w+){{0,2}} {_PUBLIC_PLACE}"),
    _together(rf"cant find {_MY_DEVICE}", _PUBLIC_PLACE),
    _together(r"(?:lost|left) my (?:\w+ )?(?:bag|backpack|rucksack)", _DEVICE, r"in it|inside"),
    _together(
        rf"{_SOMEONE} (?:has )?(?:took|taken|swiped|pinched|grabbed|\w+ off with) {_MY_DEVICE}"
    ),
]
_PHISHING = [
    _together(r"phish\w*|smishing|vishing|scammers?|scammed|spoof\w+|impersonat\w+|posing as"),
    _together(
        r"(?:pretending|claiming|claimed) to be|(?:like|if this is|is this|be|think its) a scam"
    ),
    _together(_MESSAGE, _DUBIOUS),
    _together(_MESSAGE, r"(?:unless|until|if) i (?:dont )?(?:verify|confirm|click|re-?enter)"),
    _together(
        r"pop-?up|warning|alert",
        r"(?:ring|call|phone) (?:an?|this|the) (?:\w+ )?number",
        r"microsoft|apple|virus\w*|infected|locked",
    ),
    _together(rf"(?:{_DUBIOUS}){gap(2)}(?:page|(?:web)?site|call)"),
    _together(
        _MESSAGE, r"legit\w*|is (?:it|this|that)(?: [\w-]+){0,3} (?:real|genuine)|unknown sender"
    ),
    _together(
        rf"(?:enter|typ|put|gave|give|fill|submitt|told|read)\w*{gap(3)}(?<!new ){_SECRET}",
        rf"(?:click|open|follow|scann|tapp)ed{gap(3)}{_MESSAGE}|(?:from|in) (?:an?|the) {_MESSAGE}"
        rf"|(?<!i )(?:called(?! round| in| by| over)|rang)|caller|{_MESSAGE} from|{_DUBIOUS}",
    ),
    _together(
        r"click\w*|opened", rf"i (?:\w+ )?shouldnt have|macros|(?:weird|strange|odd) {_MESSAGE}"
    ),
    _together(
        rf"{_MESSAGE}|ceo",
        rf"(?:ask|want|tell)\w*{gap(5)}"
        r"(?:gift ?cards?|vouchers|bitcoin|wire|urgent transfer|bank details"
        rf"|(?:for|verify|confirm|share) (?:my|our) (?:{_SECRET}|account(?! number)))",
    ),
    _together(_MESSAGE, rf"took me to an? (?:\w+ )?{_SIGN_IN} page"),
    _together(r"(?:weird|strange|odd) (?:looking )?(?:e-?mail|text|link|attachment)(?! from me)"),
    _together(r"did click|clicked (?:on )?it", rf"(?:enter|typ|put)\w*{gap(3)}{_SECRET}"),
]
_LEAK = _together(
    r"sent|e-?mailed|faxed|texted|shared|forwarded|posted",
    r"by (?:mistake|accident)|accidentally|(?:the )?wrong (?:\w+ )?\w+|instead of"
    r"|to a different",
    r"salar\w+|payroll|payslips?|confidential|(?:bank|personal|card) (?:details|data)|passports?"
    r"|(?:patient|customer|client|pupil|staff|employee|medical|hr)"
    r" (?:data|details|list|records?|addresses)"
    r"|(?:spreadsheet|list|contract|payslip)s? to the wrong|a (?:client|patient|customer)s",
)
_A_BREACH = phrases(
    r"(?<!not )(?<!so )(?:students|pupils|every(?:one|body)|customers|the public) can"
    r" (?:see|open|read) (?:\w+ ){0,3}(?:confidential|payroll|salar\w+|medical|counsell?ing"
    r"|pastoral"
    r"|disciplinary)",
    r"(?:i|we|ive|weve|just) (?:e-?mailed|(?:e-?)?faxed|sent|forwarded) (?:an?|the"
    r"|\w+s) (?:\w+ ){1,3}"
    r"to the wrong (?!print|group|channel|chat|tray|queue|thread|folder|address|shop|office)\w+",
    r"(?<!if )(?:its|this is|is(?:nt)? (?:it|this|that)|counts? as|(?:may|might) be|had)"
    r" an? (?:data|gdpr|privacy|hipaa) breach",
)
_DISCLOSED = phrases(
    r"sent|e?-?mailed|faxed|shared|forwarded|posted|pasted|uploaded|attached|went|came|left|b?cc\w*",
    r"public\w*|link|visible|can (?:\w+ )?(?:see|read|open)|repl\w+[ -]all",
)
# The gravest comes first.
_SIGNS: dict[Incident, list[list[re.Pattern[str]]]] = {
    "compromised_account": _COMPROMISED,
    "stolen_device": _STOLEN,
    "phishing": _PHISHING,
}
_DENIED = phrases(
    r"(?:(?:was|is|has|have)nt|not|never|no|nothings?|nobodys?|dont think)"
    r"(?: (?:been|an?|was|got|its|it|actually|i|ive|sign of|being))*"
    rf" (?:{_THEFT}|lost|hacked|compromised|phish\w*|{_DUBIOUS})(?: or \w+)?",
    r"false alarm",
)
_OWN_VOICE = re.compile(r"(?:(?:its?|this|thats?|is|was|a) ){0,2}")
# Talk about incidents, denials of one, and everyday things that are worded like one.
_NO_INCIDENT = phrases(
    r"(?:anti-?)?(?:phishing|ransomware|scam|theft) (?:\w+ )?"
    r"(?:training|awareness|course|simulation"
    r"|quiz|test|module|workshop|policy|protection|filter|session|webinar|insurance|button)s?",
    _DENIED.pattern,
    r"(?:what (?:happens|to do|should \w+ do) if|in case|if (?:i|we) ever|protect\w*(?: \w+){0,2}"
    r" (?:against|from)|training (?:on|about)|how to (?:spot|avoid))[^.?!,]{0,60}",
    r"(?:their|(?:client|supplier|vendor)s) (?:e-?mail|mailbox|account)s? (?:\w+ ){0,3}"
    r"(?:hacked|compromised)",
    r"(?:nicked|stolen?|pinched|swiped) (?:the|my|our) (?:\w+ )?(?:socket|port|plug|cable|lead"
    r"|seat)",
    r"(?:reset|teams|zoom|meeting) (?:link|e-?mail)|hacked (?:together|around|up)|anti-?theft",
    r"(?:can i|cant|cannot|(?<!tried )(?<!trying )to|do i) (?:log|sign) ?in(?= from)",
    rf"(?:dodgy|fake) {_HARDWARE}|{_HARDWARE} (?:is|was|seems) (?:a bit )?(?:dodgy|fake)"
    r"|error message",
)


_OF_SECURITY = phrases(
    _MESSAGE, _SECRET, _SIGN_IN, _ACCOUNT, _SOMEONE, _THEFT, _DUBIOUS,
    r"lost|left|gone|missing|taken|find|files|virus\w*|malware|remote|access|click\w*|bank|money",
)  # fmt: skip


def may_tell_of_an_incident(text: str) -> bool:
    """Whether a model that says so could be right: all but a plain fault could be one."""
    return bool(_OF_SECURITY.search(plain(text))) or not is_specific(text)


def denies_an_incident(text: str) -> bool:
    """In the writer's own voice, and not as a scammer's words are quoted."""
    clauses = re.split(r"[,.!?] ", plain(text))
    found = (each[: hit.start()] for each in clauses if (hit := _DENIED.search(each)))
    return any(_OWN_VOICE.fullmatch(before) for before in found)


def incident_in(text: str) -> Incident | None:
    """The gravest incident that the text reports."""
    words = _NO_INCIDENT.sub("-", without_devices(plain(text), "device"))
    # An incident is often told over two sentences: "My bag was stolen. The laptop was in it."
    words = re.sub(r"[.!?;:] ", ", ", re.sub(r"[\"“”()]", "", words))
    for incident, signs in _SIGNS.items():
        if any(_all_nearby(cues, words) for cues in signs):
            return incident
    return None


def tells_of_a_leak(text: str, *, sounds_like_one: bool) -> bool:
    """Whether private data has gone to somebody who should not have it."""
    words = plain(text)
    is_borne_out = sounds_like_one and _DISCLOSED.search(words)
    return bool(is_borne_out or _A_BREACH.search(words)) or _all_nearby(_LEAK, words)


def _all_nearby(cues: list[re.Pattern[str]], words: str) -> bool:
    first, *others = cues
    return any(
        all(cue.search(words, max(0, hit.start() - _NEARBY), hit.end() + _NEARBY) for cue in others)
        for hit in first.finditer(words)
    )
