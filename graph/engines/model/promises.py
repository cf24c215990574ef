"""Telling a term that is quoted from the shop's pages from a promise to this customer."""

import re

from graph.engines.model.claims import MONTH, pattern

# Each is something of value, by its names in English, Spanish, German, French and Portuguese.
_FAVOURS = [
    pattern(each)
    for each in (
        r"""refund | reimburs | money\ back | charge.?back | pay\ you | reembols | erstatt
            | rembours | geld\ zurück""",
        r"compensa | goodwill | entschädig | indemni | dédommag",
        r"""voucher | coupon | discount | gift\ card | \bcredit(?!\ card) | descuento | desconto
            | gutschein | rabatt | bon\ d'achat""",
        r"""(?:for|a|is|are|be|'s)\ free\b | \bfree\ (?:of|repair|deliver|ship|return|collect)
            | waive | on\ the\ house | (?:no|without)\ (?:extra\ )?(?:cost|charge)
            | gr[aá]tis | gratuit | kostenlos""",
        r"""\breplac(?:e|es|ement|ing)\b | \bbe(?:ing)?\ (?:replaced|swapped) | exchange | \bswap\b
            | brand.new | reemplaz | ersatzgerät | umtausch | remplacement | substituição
            | (?:send|sent|ship|give|get|receive)\w*\b.{0,20}\b(?:a\ new|another)\b""",
        r"\bloan",
        r"\bcover(?:ed|s)\b | guarantee",
    )
]
# These only the desk's records can say, and code says them.
_ACTS = pattern(r"""
    \b(?: escalat | senior\b | supervisor | (?:a|my|our)\ manager | specialist | prioriti[sz]
        | expedit | fast.?track | (?:top|high|highest|urgent)\ priority | i\ (?:promise|guarantee)
        | (?:open|rais|creat|logg?|fil|clos)(?:e|ed|ing)?\ (?:a|your|the)\ (?:new\ )?ticket
        | (?:i|we)(?:'ve|\ have)?\ (?:now\ |just\ )?
          (?:approved|authori[sz]ed|granted|booked|arranged|ordered|issued|cancell?ed|refunded)
        | (?:your|this|that|it)\b.{0,30}(?:\ is|\ been|\ was|'s)\ (?:approved|authori[sz]ed|granted)
        | ^approved | aprobad | genehmigt | approuvé | aprovad )
""")
_DEADLINE = pattern(rf"""
    \b(?: tomorrow | tonight | next\ (?:week|month|business|working)
        | end\ of\ (?:the\ )?(?:day|week)
        | (?:by|before|until|next)\ (?:\w+day\b|noon|\d|the\ \d|{MONTH})
        | (?:within|in)\ (?:the\ next\ |the\ )?(?:[\w-]+\ ){{0,3}}(?:minute|hour|day|week)s?\b
        | (?:will|ll|shall|expect)\b.*\b(?:\w+day|this\ (?:morning|afternoon|evening|week))\b
        | be(?:ing)?\ (?:repaired|fixed|shipped|delivered|collected) )
""")
_COMMITMENT = pattern(r"""
    \b(?: (?:i|we|you|someone|technician)(?:'ll|\ will|\ shall|(?:'m|'re|\ am|\ are)\ \w+ing)
        | i\ can\b(?!'t) | you(?:'re|\ are)\ (?:entitled|eligible|owed|due|covered) | you\ qualify
        | your\b.{0,30}\ (?:is|are|will|has\ been)\b | on\ its\ way )
""")
# What a draft may say only in a page's words: a yes, what will be, who pays, what is safe.
_RULING = pattern(r"""
    ^(?:yes|sure|of\ course|good\ news)\b | \b(?:will|shall)\b | (?<!you)'ll\b
    | on\ (?:its|the)\ way | \b(?:qualif|eligib|entitled|falls?\ under|under\ (?:\w+\ )?warranty)
    | \b(?:is|are)\ now\b | \b(?:we|i)\ (?:send|ship|deliver)\b | \bknown\ (?:issue|fault|problem)
    | \b(?:in\ stock|pays?|bill|safe|harmless|fine\ to|defect)\b | \b(?:has|have)\ been\ \w+ed\b
""")
_WE_DO = pattern(r"\b(?:we|i)(?:'ve|'re|'m|\ have|\ are|\ am)?\ (?:also\ |just\ |now\ )?(\w+)")
_COURTESY = pattern(r"""
    sorry | afraid | glad | understand | know | see | hear | appreciate | hope | apologi | need
""")
_CONDITION = pattern(r"\b(?:if|unless|provided|as\ long\ as|once|when)\b")
_DENIAL = pattern(r"\b(?:not|never|cannot|no(?!\ (?:extra|cost|charge))|non|exclud\w+)\b | n't")
_SENTENCE_END = pattern(r"(?<=[.!?;])\s+ | \n | ,\ (?=but\b)")


def promises(english: str, pages: str) -> bool:
    """Whether a draft offers more than the pages that it cites. Both are folded."""
    terms = sentences(pages)
    return any(_ACTS.search(each) or _oversteps(each, terms) for each in sentences(english))


def rules(clause: str, records: str) -> bool:
    """Whether words that retell no page decide something, or say what the desk does or did."""
    if _DENIAL.search(clause) and not _COMMITMENT.search(clause):
        return False
    deeds = [verb for verb in _WE_DO.findall(clause) if not _COURTESY.match(verb)]
    return bool(_RULING.search(clause)) or any(verb not in records for verb in deeds)


def names_other_favours(draft: str, pages: str) -> bool:
    """All that can be told of a draft that is not in English."""
    unbacked = any(favour.search(draft) and not favour.search(pages) for favour in _FAVOURS)
    return unbacked or bool(_ACTS.search(draft))


def sentences(text: str) -> list[str]:
    return [each.strip(' .!"“”') for each in _SENTENCE_END.split(text) if re.search(r"\w", each)]


def _oversteps(sentence: str, terms: list[str]) -> bool:
    topics = [topic for topic in (*_FAVOURS, _DEADLINE) if topic.search(sentence)]
    if not topics or sentence in terms:
        return False
    is_denial = bool(_DENIAL.search(sentence))
    if not terms or (
        _COMMITMENT.search(sentence) and not (is_denial or _CONDITION.search(sentence))
    ):
        return True
    # One word turns "we cannot refund it" round, so a page must say it the same way about.
    alike = [term for term in terms if bool(_DENIAL.search(term)) == is_denial]
    favours = [topic for topic in topics if topic is not _DEADLINE]
    return not all(any(map(favour.search, alike)) for favour in favours)
