"""Hiding the passwords, codes, keys and card numbers that people paste."""

import re

MASK = "[hidden]"

_PASSWORD = r"(?<![a-z])(?:pass ?(?:word|phrase|code)|pas+wo?r?d|pwd?|p/w|(?:wi-?fi|network) key)\b"
_FOR_WHAT = r"(?: (?:for|on|to|of|i|we|you|they|he|she)(?: [\w@.'’-]{1,40}){1,4}?)?"
_IS = (
    r"(?:['’]s|,? (?:it['’]?s|is|was|should be|(?:(?:is|was) )?(?:set|changed|reset) to))"
    r"(?: (?:now|still|just|currently|definitely))?"
)
_VALUE = r"(?P<secret>\"[^\"\n]{1,80}\"|“[^”\n]{1,80}”|`[^`\n]{1,80}`|\S{3,200})"
_CODE = (
    r"(?:pin|passcode|otp|puk|cvv2?|cvc|(?:verification|security|one.time|2fa|mfa|auth\w*|sms|login"
    r"|sign.in|unlock|backup|recovery|access|(?:6|six).digit|door|alarm) code)"
)

# In each, the group `secret` is hidden and its label is kept.
_CERTAIN = [
    re.compile(pattern)
    for pattern in (
        r"(?s)(?P<secret>-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----"
        r"(?:.*?-----END [A-Z ]{1,40}-----|.*))",
        r"://[^\s:/@]{0,100}:(?P<secret>[^\s/]{1,200})@",
        r"(?i)[?&](?:password|pwd|pass|(?:access_)?token|api_?key|secret|sig)="
        r"(?P<secret>[^\s&>|]+)",
        r"(?<![\w-])(?P<secret>(?:xox[a-z]-|xapp-|gh[pousr]_|github_pat_|glpat-|sk-"
        r"|[sr]k_(?:live|test)_"
        r"|whsec_|AIza|npm_|hf_|pypi-|ATATT|SG\.|ya29\.|eyJ)[\w.=-]{15,}[\w=]"
        r"|A[KS]IA[A-Z0-9]{16}\b)",
        rf"(?i){_PASSWORD}(?:{_IS})? (?P<secret>\d{{6,20}})\b",
        r"hooks\.slack\.com/services/(?P<secret>[\w/]+)",
        r"(?i)(?:(?<![a-z])(?:(?:api|access|secret|private|licen[cs]e|product|recovery)[ _-]?key"
        r"|token"
        rf"|secret|bearer|authorization: basic)\b{_FOR_WHAT}(?:{_IS})?[\s:=\"'`]{{1,5}})"
        r"(?!0x|https?:)(?=[\w+/.-]{0,60}\d)(?P<secret>[\w+/=.-]{11,}[\w=])",
        rf"(?i)(?<!\d[ -])\b{_CODE}\b(?: (?:number|code))?{_FOR_WHAT}(?:{_IS})?[\s:=\"'`(-]{{1,4}}"
        r"(?P<secret>\d{3,4}[ -]\d{3,4}|\d{3,8})\b(?![-/]\d| (?:times|digits|error))",
        rf"(?i)\b(?P<secret>\d{{4,8}}) is (?:my|the|your) (?:\w+ )?{_CODE}\b",
        r"(?i)\b(?:code (?:it|they|you|i) (?:just )?(?:sent|texted|received)(?: me)?"
        r"|(?:sent|texted) me"
        r"(?: (?:a|the|this))? code|code(?= \d{6} (?:by|via) (?:text|sms)))"
        r"(?: is| was)?[ :,]{1,3}(?P<secret>\d{3} ?\d{3})\b",
    )
]
# What follows these may be an ordinary word, as in "my password is wrong".
_ANNOUNCED = re.compile(
    rf"(?i)(?<!forgot )(?<!reset )(?:{_PASSWORD}|\bpass(?= ?[:=])){_FOR_WHAT}"
    rf"(?:(?:{_IS})?[\"*]? ?[:=]\*?\s{{0,3}}|{_IS} ){_VALUE}"
)
_HINTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:{_PASSWORD}|\bpass)(?: [-–]|[,:]| to)? \(?{_VALUE}",
        rf"{_PASSWORD}[^\n]{{0,60}}?\b(?:it['’]?s|it is|to|typed|typing|using|tried) {_VALUE}",
        r"\b(?:log ?in|logon|wi-?fi(?=:)|cred(?:ential)?s|user(?:name)?|details"
        r"|(?:in|on) (?:with|as))"
        rf"(?: (?:is|are))?:? [\w@.\\-]{{2,60}}(?: ?[/:] ?){_VALUE}",
        rf"(?:{_PASSWORD}|credentials)[^\n]{{0,160}}? (?=\S{{0,40}}\d)(?=\S{{1,40}}[!#$%^&*]\w)"
        rf"{_VALUE}",
        rf"(?<!\S){_VALUE} (?:is|as|for) (?:my|the) (?:\w+ )?{_PASSWORD}",
        rf"{re.escape(MASK)}(?:,? (?:or|and|then|to|not)|.{{0,60}}? one (?:is|was)) {_VALUE}",
    )
]
_NAMES_SOMETHING_ELSE = re.compile(
    r"(?i)0x[0-9a-f]+|(?:e|err(?:or)?|aadsts|tkt)-?[\d-]+|[\w.+-]{2,}@[a-z-]+(?:\.[a-z]{2,})+"
    r"|https?:\S+|<\S+|[\d:/.-]{1,10}[ap]m"
    r"|(?:office|[mo]|windows|win|wpa|ipv|ps|iphone)-?\d{1,3}|2fa|1password"
    r"|\d+(?:st|nd|rd|th|x|-\w+)"
)
_DESCRIBES = re.compile(
    r"(?i)\w+(?:ed|ing|ly|[ai]ble|less|ten|ory|ous|ive|n['’]?t)|wrong|(?:in)?correct"
    r"|(?:in)?valid|right|fine|okay"
    r"|not|now|still|too|the|same|different|weak|strong|long|short|old|new|blank|empty|lost|gone"
    r"|\w*due"
    r"|reset|broken|bad|good|secure|safe|unknown|none|stuck|out|off|what|that|this|there|here|help"
    r"|please|again|expires?|expiry|error|change|work|works|log ?in|mine|dead|stolen|down|set"
    r"|urgent"
    r"|rubbish|complex|simple|temporary|sensitive|forgot|hidden|n/a|yes|today|yesterday"
    r"|\w+(?:one|thing)"
    r"|expire|you|them|him|her|use|about|also|just|never|always|either|anyway|though|needs?|fails?"
)
_ONE_WORD = re.compile(r"\w{4,}|\w+(?:[-.]\w+){2,}")
_CLAUSE_END = re.compile(
    r"[ \t]*(?:$|\n|[-–(]|(?:and|but|if|so|in case|btw|thanks|please|for|can)\b)"
)

# A lookahead, so that a number just before a card does not swallow the card's first digits.
_DIGIT_RUN = re.compile(
    r"(?<![\w+-])(?=(?P<number>\d{14,19}|\d{4}([ .-])\d{4,6}\2\d{4,5}(?:\2\d{4})?)\b)"
)
# By issuer and length, which tells a card from an IMEI: that has 15 digits and passes Luhn too.
_CARD = re.compile(r"(?:[456]\d|2[2-7]|35)\d{14}|3[47]\d{13}|3[068]\d{12}|[46]\d{18}")
_OTHER_NUMBER = re.compile(
    r"(?i)\b(?:imei\w*|serial|s/?n|order|tracking|iccid|invoice|ref\w*ce|barcode)\b"
    r"(?: (?:number|no|id|is)\b\.?){0,2}\W{0,4}$"
)
_CARD_EXTRAS = re.compile(
    r"(?i)(?:[\s,;|/]{1,4}(?:(?:and|with) )?"
    r"(?:(?:exp\w*(?: date)?|valid \w+|cv[vc]2?|security code)"
    r"(?: is)?[ .:]{0,3})?(?:\d\d ?[/-] ?\d{2,4}|\d{3,4})\b){1,2}"
)


def masked(text: str) -> str:
    """The text with `MASK` for each secret. Masking it again changes nothing."""
    text = _without_cards(text)
    for pattern in _CERTAIN:
        text = pattern.sub(lambda found: _hide(found, found["secret"]), text)
    text = _ANNOUNCED.sub(_hide_announced, text)
    for pattern in _HINTED:
        text = pattern.sub(_hide_hinted, text)
    return text


def holds_mask(text: str) -> bool:
    return MASK in text


def _hide(found: re.Match[str], secret: str) -> str:
    start = found.start("secret") - found.start()
    return found[0][:start] + MASK + found[0][start + len(secret) :]


def _hide_announced(found: re.Match[str]) -> str:
    """After "password is", a plain word is one too if it ends the clause and describes nothing."""
    value = found["secret"].rstrip(".,;")
    word = value.strip("!?*_()\"'“”`")
    ends_clause = value != found["secret"] or _CLAUSE_END.match(found.string, found.end())
    stands_alone = value[:1] in '"“`' or (ends_clause and _ONE_WORD.fullmatch(word))
    is_plain = stands_alone and not _DESCRIBES.fullmatch(word)
    is_secret = _looks_made_up(value) or (is_plain and not _NAMES_SOMETHING_ELSE.fullmatch(word))
    return _hide(found, value) if is_secret and not holds_mask(value) else found[0]


def _hide_hinted(found: re.Match[str]) -> str:
    value = found["secret"].rstrip(".,;)")
    return _hide(found, value) if _looks_made_up(value) else found[0]


def _looks_made_up(value: str) -> bool:
    """Whether it mixes letters with digits or symbols, as no ordinary word does."""
    word = value.strip("!?*_()\"'“”`:")
    if len(word) < 5 or holds_mask(word) or _NAMES_SOMETHING_ELSE.fullmatch(word):
        return False
    return bool(re.search(r"[^\W\d]", word) and re.search(r"[\d@#$%^&*+]|\w!\w", word))


def _without_cards(text: str) -> str:
    kept, position = [], 0
    for found in _DIGIT_RUN.finditer(text):
        start, end = found.span("number")
        labelled = _OTHER_NUMBER.search(text, max(0, start - 30), start)
        if start >= position and not labelled and _is_card(re.sub(r"\D", "", found["number"])):
            kept += [text[position:start], MASK]
            extras = _CARD_EXTRAS.match(text, end)
            position = extras.end() if extras else end
    return "".join(kept) + text[position:]


def _is_card(digits: str) -> bool:
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    passes_luhn = sum(sum(divmod(each, 10)) for each in weighted) % 10 == 0
    return passes_luhn and bool(_CARD.fullmatch(digits))
