"""Kinds of word that an embedding weighs too lightly.

An embedding follows a text's topic, so "my laptop is great" lies beside "my laptop is dead", and
a delayed train beside a delayed parcel. The models learn what each cue here is worth.
"""

import re
from functools import lru_cache

from graph.language.phrases import phrases, plain
from graph.language.products import product_in, without_devices

_PART_OR_SYMPTOM = phrases(
    r"screens?|displays?|lcd|touch(?:pad|screen)|glass|flicker\w*|batter\w+|charg\w+|psu",
    r"adapt[eo]rs?",
    r"keyboards?|keys|trackpad|buttons?|ports?|sockets?|jack|usb|hdmi|cables?|sim|hinges?|fans?",
    r"overheat\w*|(?:mother|main)board|cpu|ram|dis[ck]s?|ssd|hdd?|storage|dvd|bios|boot\w*",
    r"speakers?|audio|mic|microphone|webcam|ink|toner|cartridges?|paper|jam(?:s|med|ming)",
    r"wi-?fi|internet|network|vpn|bluetooth|browser|outlook|zoom|excel|chrome|\w*virus\w*",
    r"pass(?:word|code)s?|log ?[io]n|sign in|mfa",
)
_OUR_BUSINESS = phrases(
    _PART_OR_SYMPTOM.pattern,
    r"touch\w*|power\w*|connect\w+|plug\w*|memory|drives?|reboot\w*|restart\w*|sound|camera",
    r"print\w*",
    r"scan\w*|signal|servers?|website|portal|intranet|e?-?mails?|teams|slack",
    r"(?:soft|hard|firm|mal)ware",
    r"apps?|programs?|windows|linux|android|ios|os|system|drivers?|\w*install\w*|up(?:dat|grad)\w+",
    r"settings?|config\w*|sync\w*|back ?ups?|data|files?|accounts?|access|licen[cs]es?|folders?",
    r"devices?|machine|orders?|ordered|refund\w*|invoices?|bill\w*|payments?|deliver\w+|warranty",
    r"repair\w*|quot(?:e|ation)|parts?",
)
_TROUBLE = phrases(
    r"broke\w*|crack\w+|smash\w+|damag\w+|fault\w*|fail\w*|errors?|problems?|issues?|trouble|wrong",
    r"dead|die[sd]|crash\w*|fr[eo]+z\w+|stuck|stick\w+|jam\w*|slow\w*|lag\w*|loose|missing|lost",
    r"down|shutdown|stop\w*|hang(?:s|ing)|keeps?|drop\w*|flicker\w*|blank|nois[ey]|overheat\w*",
    r"drain\w*|locked|offline|corrupt\w*|replac\w+|unable|refus\w+|weird|dodgy|(?:act|play)\w+ up",
    r"leak\w*|barely|intermittent\w*|unresponsive",
)
_DAMAGE = phrases(r"crack(?:s|ed)?|smash\w+|shatter\w+|snapped|bent|(?:broken?|come|came) off|torn")
_DENIAL = phrases(r"no|not|never|nothing|cannot|(?:wo|ca|do|does|did|is|are|has|have|would)nt")
_CONTRAST = phrases(r"but|though|except|however|unfortunately|sadly|shame|pity|only|still|again")
_PRAISE = phrases(
    r"thank\w*|cheers|lov\w+|great|good|nice|best|happy|glad|brilliant|amazing|awesome|fantastic",
    r"excellent|perfect\w*|superb|impress\w+|enjoy\w*|congrat\w+|welcome|kudos|smooth\w*|cool|fine",
)
_ASKING = phrases(
    r"(?:can|could|may|would|do) (?:i|we|you|some\w+)|please|pls|needs?|wants?|[iw]e?d like"
    r"|how (?:do|much)"
)
_PLANS = phrases(
    r"will|ill|well be|tomorrow|tonight|next \w+|\w+day|weekend|remind\w+|fyi|heads up|scheduled",
    r"every(?:one|body)|any(?:one|body)|folks|team|lets|shall",
)
_TRADE = phrases(
    r"your|ur|shop|store|stock|prices?|costs?|fees?|discounts?|sell|buy|pay|returns?|exchange",
    r"ship\w*|book(?:ing)?|reserv\w+|appointments?|slots?|rooms?|borrow|spare|loan\w*|cancel",
    r"(?:any|some)(?:one|body) (?:in|from|at) it|it (?:desk|team|support)|(?:help|service) ?desk",
)
_COMPUTING = phrases(
    r"ubuntu|debian|macos|kernel|terminal|shell|commands?|packages?|partitions?|director(?:y|ies)",
    r"download\w*|upload\w*|versions?|features?|plug-?ins?|tools?|scripts?|domains?|cloud|online",
    r"subscri\w+|user ?names?|profiles?|encrypt\w*|set ?up|(?:en|dis)able|support\w*",
)
_CURED = phrases(r"work(?:s|ed|ing)|fixed|(?:re)?solved|sorted|cured|did (?:it|the trick)")
_PROVISION = phrases(
    r"quot(?:e|ation)s?|new (?:starter|hire|joiner|employee|colleague|intern)s?|onboard\w*",
    r"(?:needs?|get|have|like|request\w*|give|grant|order|buy|set up|create)(?: \w+){0,3}"
    r" (?:access|an account|licen[cs]es?|spare|new(?! password))",
    r"book (?:\w+ ){0,3}(?:in|repair|replacement|service)",
)
# In a chat the question mark is often left off, and then the order of the words has to tell.
_QUESTION = re.compile(
    r"\?|^(?:will|would|does) (?:\w+ ){1,3}still\b|(?:should|shall|can|will|do|did) (?:i|we)$"
    r"|(?:^|[.,!:;] |\b(?:and|but|so|ok|hi|hey|hello|thanks|also) )(?:"
    r"how(?!ever)\w*|wh(?:at|ere|o)s|which|why|what(?! an?\b)|any (?:idea|chance|news|update|way)s?"
    r"|wh(?:en|ere|o) (?:is|are|do|does|did|can|will|should|would|has)"
    r"|(?:can|could|will|would|shall|should|may|does|is|are|am|has|was)"
    r" (?:i|we|you|yall|u|s?he|it|there|th(?:e|is|at|ey)|my|our|your|(?:some|any)(?:one|body))"
    r"|(?:do|did|have) (?:i|we|you|yall|u|they)|any(?:one|body) know)\b"
    r"|\b(?:wondering|wonder (?:when|how)|(?:want|like|need)\w* to know|how (?:do|can) (?:i|we)"
    r"|(?:can|could) (?:i|you|u)|(?:^|(?<=[,.!] ))cant (?:i|we|you)|(?:is|has|can|could) any(?:one"
    r"|body)|(?<!nor )(?<!so )(?:would"
    r"|will|should) i|"
    r"(?:is|are) there(?! now|\W*$|[,.!])|(?:is|are) (?:you|your)"
    r"|do you (?:sell|stock|do|have|take)|(?<=, )would \w+ing|(?<=[,.] )does \w+)\b"
)
_ORDER = re.compile(
    r"(?:(?:hi|hello|hey)\W+)?(?:please|pl[sz]|kindly) (?:add|remove|forward|divert|set up|create"
    r"|reset|unlock|install|extend|disable|enable|grant|restore|renew)\b(?! your)"
)
_SUBJECT = re.compile(r"(?:my|the|our) \w+(?: \w+)?(?= \w+ \w+ \w)")
_CUES = (_TROUBLE, _DENIAL, _CONTRAST, _PRAISE, _ASKING, _PLANS, _QUESTION, _CURED)


def cues_in(text: str) -> list[bool]:
    words = plain(text)
    return [_names_ours(words), *(bool(cue.search(words)) for cue in _CUES)]


def states_fault(text: str) -> bool:
    """Whether the text has both something that we support and a word of trouble."""
    words = plain(text)
    return _names_ours(words) and bool(_TROUBLE.search(words) or _DENIAL.search(words))


def tells_of_damage(text: str) -> bool:
    return bool(_DAMAGE.search(plain(text)))


def praises(text: str) -> bool:
    words = plain(text)
    return bool(_PRAISE.search(words) or _CURED.search(words))


def orders_work(text: str) -> bool:
    return bool(_ORDER.match(plain(text)))


def describes_a_device(text: str) -> bool:
    """Faults are too many to list, and few write to a desk about a device that pleases them."""
    words = plain(text)
    subject = _SUBJECT.match(words)
    is_ours = subject and (is_specific(subject[0]) or without_devices(subject[0]) != subject[0])
    return bool(is_ours) and not (praises(words) or _PLANS.search(words))


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(plain(text)))


def concerns_the_desk(text: str) -> bool:
    """Whether it speaks of something that we support, or of buying and booking."""
    words = plain(text)
    return _names_ours(words) or bool(_COMPUTING.search(words) or _TRADE.search(words))


def is_specific(text: str) -> bool:
    """Whether the text says which part is wrong, or how."""
    return bool(_PART_OR_SYMPTOM.search(plain(text)))


def asks_for_provision(text: str) -> bool:
    """Whether it wants something supplied or granted, which takes a person and not advice."""
    return bool(_PROVISION.search(plain(text)))


def off_topic(text: str) -> bool:
    words = plain(text)
    return not _names_ours(words) and not _TROUBLE.search(words)


@lru_cache(maxsize=64)
def _names_ours(words: str) -> bool:
    return bool(_OUR_BUSINESS.search(words) or product_in(words))
