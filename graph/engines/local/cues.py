"""Kinds of word that an embedding weighs too lightly.

An embedding follows a text's topic, so "my laptop is great" lies beside "my laptop is dead", and
a delayed train beside a delayed parcel. The models learn what each cue here is worth.
"""

from graph.engines.local.phrases import phrases, plain
from graph.products import product_in

_OUR_BUSINESS = phrases(
    r"screens?|displays?|lcd|touch\w*|glass|batter\w+|charg\w+|power\w*|psu|adapt[eo]rs?|cables?",
    r"keyboards?|keys|trackpad|buttons?|ports?|sockets?|jack|usb|hdmi|connect\w+|plug\w*|sim|hinges?",
    r"fans?|\w*board|cpu|ram|memory|dis[ck]s?|drives?|ssd|hdd?|storage|dvd|bios|\w*boot\w*|restart\w*",
    r"speakers?|earp\w+|sound|audio|mic\w*|\w*cam|camera|print\w*|ink|toner|cartridges?|paper|scan\w*",
    r"wi-?fi|internet|network|vpn|bluetooth|signal|servers?|\w*site|portal|intranet|browser|e?-?mails?",
    r"\w+ware|apps?|programs?|windows|linux|android|ios|os|system|drivers?|\w*install\w*|up(?:dat|grad)\w+",
    r"outlook|teams|zoom|slack|excel|chrome|\w*virus\w*|settings?|config\w*|sync\w*|back ?ups?|data|files?",
    r"pass(?:word|code)s?|log ?[io]n|sign in|accounts?|access|licen[cs]es?|mfa|folders?|devices?|machine",
    r"orders?|ordered|refund\w*|invoices?|bill\w*|payments?|deliver\w+|warranty|repair\w*|quote|parts?",
)
_TROUBLE = phrases(
    r"broke\w*|crack\w+|smash\w+|damag\w+|fault\w*|fail\w*|errors?|problems?|issues?|trouble|wrong",
    r"dead|die[sd]|crash\w*|fr[eo]+z\w+|stuck|stick\w+|jam\w*|slow\w*|lag\w*|loose|missing|lost|down",
    r"stop\w*|hang(?:s|ing)|keeps?|drop\w*|flicker\w*|blank|nois[ey]|overheat\w*|drain\w*|locked|offline|corrupt\w*",
    r"replac\w+|unable|refus\w+|weird|dodgy|(?:act|play)\w+ up|barely|intermittent\w*|unresponsive",
)
_DENIAL = phrases(r"no|not|never|nothing|cannot|(?:wo|ca|do|does|did|is|are|has|have|would)nt")
_CONTRAST = phrases(r"but|though|except|however|unfortunately|sadly|shame|pity|only|still|again")
_PRAISE = phrases(
    r"thank\w*|cheers|lov\w+|great|good|nice|best|happy|glad|brilliant|amazing|awesome|fantastic",
    r"excellent|perfect\w*|superb|impress\w+|enjoy\w*|congrat\w+|welcome|kudos|smooth\w*|cool|fine",
)
_ASKING = phrases(
    r"(?:can|could|may|would|do) (?:i|we|you|some\w+)|please|pls|needs?|wants?|[iw]e?d like|how (?:do|much)"
)
_PLANS = phrases(
    r"will|ill|well be|tomorrow|tonight|next \w+|\w+day|weekend|remind\w+|fyi|heads up|scheduled",
    r"every(?:one|body)|any(?:one|body)|folks|team|lets|shall",
)
_CUES = (_TROUBLE, _DENIAL, _CONTRAST, _PRAISE, _ASKING, _PLANS)


def cues_in(text: str) -> list[bool]:
    words = plain(text)
    return [_names_ours(words), *(bool(cue.search(words)) for cue in _CUES)]


def states_fault(text: str) -> bool:
    """Whether the text has both something that we support and a word of trouble."""
    words = plain(text)
    return _names_ours(words) and bool(_TROUBLE.search(words) or _DENIAL.search(words))


def off_topic(text: str) -> bool:
    """Whether the text has neither."""
    words = plain(text)
    return not _names_ours(words) and not _TROUBLE.search(words)


def _names_ours(words: str) -> bool:
    return bool(_OUR_BUSINESS.search(words) or product_in(words))
