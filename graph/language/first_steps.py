"""The first steps after a security incident, fitted to what was told of it."""

from collections.abc import Iterator

from graph.language.catalogue import join, phrase
from graph.language.incidents import Incident
from graph.language.phrases import phrases, plain

_READ_CHARACTERS = 4000
_NOT = r"(?<!not )(?<!nt )(?<!never )"
_LET_THEM_ON = phrases(
    rf"{_NOT}(?:let|gave) (?:them|him|her|some(?:one|body)|(?:the|a) \w+)(?: \S+){{0,2}} "
    r"(?:remote\w*|access|control|[io]n(?:to)?|connect|install|put)",
    r"anydesk|teamviewer|(?:he|she|they|man|woman|guy) (?:was|were|is) "
    r"(?:on it|[io]n (?:the|my|his|her) (?:computer|laptop|pc|machine))",
    r"(?:is|was|s) (?:\w+ )?moving the (?:mouse|arrow|cursor|pointer)",
)
_STILL_ON_IT = phrases(
    r"how (?:to|do (?:i|we)) disconnect|(?:mouse|arrow|cursor|pointer) is (?:still )?moving",
    r"(?:he|she|they)(?:s|re| is| are) still (?:on it|connected|in there|controlling)",
)
_A_WARNING = phrases(r"pop-?up|warning|infected|virus\w*")
_RING_THEM = phrases(r"ring|call|phone (?:an?|the|this|them|microsoft)")
_RANG_THEM = phrases(rf"{_NOT}(?:rang|rung|called|phoned|did (?:ring|call))")
_OF_FILES = phrases(r"files?|documents|mouse|cursor|control\w*|screen")
_A_RANSOM = phrases(
    r"ransom\w*|(?:files?|documents)\b.{0,120}\b(?:encrypted|decrypt\w*|bitcoin|btc)"
)
_APPROVED_ONE = phrases(rf"{_NOT}(?:approved|did (?:also )?approve|accepted) (?:it|one|the|an?)")
_OF_AN_ACCOUNT = {
    "approved": _APPROVED_ONE,
    "deny_prompts": phrases(r"prompts?|authenticator|mfa|2fa|duo|approv\w+"),
    "misused": phrases(
        r"(?:mails?|messages?|links?|invoices?) from me|from my (?:account|address)|(?:why"
        r"|says?) i(?:ve)? sent"
    ),
}
_CHANGED_IT = phrases(
    rf"{_NOT}(?<!was )(?<!been )(?<!one )(?<!has )(?<!body )changed (?:it|my password)",
    r"^passwords? (?:is )?changed|changing (?:it|the password|my password)",
)
_GAVE_A_PASSWORD = phrases(
    rf"{_NOT}(?:typed|entered|put|gave|filled)(?: in| them)? (?:my|his|her|our|the) (?:\w+ )?"
    r"(?:password|log ?in|credentials)"
)
_SIGNED_OUT = phrases(rf"{_NOT}(?:signed|logged) out")
_DID_NOTHING = phrases(
    r"(?:\w+nt|not|never) (?:click|open|touch|repl)\w*(?: \w+)? (?:anything|it|the|on)",
    r"clicked nothing",
)
_DID_SOMETHING = phrases(rf"{_NOT}(?:clicked|typed|entered|put|gave|opened|replied|downloaded)")
_MONEY_EXPOSED = phrases(
    r"(?:gave|given|put|typed|entered|told|read|sent|open(?:ed)?|(?:log|sign)\w* in ?to)"
    r"(?: \w+){0,3} (?:card|visa|mastercard|amex|bank(?:ing)?|credit union)"
    r"|(?:i|we|s?he|they) (?:\w+ )?(?:paid|transferred)"
    r"|(?:bank|credit union) (?:\w+ )?open while|banking on (?:it|there|th\w+)|(?:log"
    r"|sign)\w* in ?to (?:\w+ ){1,3}while (?:they|s?he"
    r"|the man)"
)
_MONEY_IS_SAFE = phrases(
    r"(?:ring|rang|call|phon|told|contact|spok)\w*(?: to)? (?:the|my|our|his|her) bank",
    r"frozen?|cancelled",
    r"(?:not|never|no|\w+nt)(?: \w+){0,2} (?:give|gave|put|type|enter|open|pay|paid)\w*",
)
_ASKS_OF_THE_BANK = phrases(r"(?:should|do|does|must) \w+ (?:\w+ ){1,4}bank")
_MADE_VOID = phrases(r"cancell?ed|disabled|deactivated")
_A_PASS = phrases(
    r"(?:door|building|office|security|work|swipe|access|key) (?:pass|card|fob)|badge|my pass"
)


def first_steps(incident: Incident, text: str, already_said: str = "") -> str:
    """A step that the words leave open is given with its "if", and only once."""
    words = plain(text[:_READ_CHARACTERS])
    steps = {step: phrase("first-step", step=step) for step in _steps(incident, words)}
    spent = [step for step in steps if step.startswith("if_") and steps[step] in already_said]
    return join(*(advice for step, advice in steps.items() if step not in spent))


def further_steps(text: str, already_said: str) -> str | None:
    """What a later message surely calls for, once an incident is known, and has not had yet."""
    words = plain(text[:_READ_CHARACTERS])
    if _APPROVED_ONE.search(words):  # it undoes whatever they have done so far
        return first_steps("compromised_account", text)
    steps = [step for step, sign in _OF_AN_ACCOUNT.items() if sign.search(words)][:1]
    if _STILL_ON_IT.search(words):
        return phrase("first-step", step="cut_off")
    if _LET_THEM_ON.search(words):
        steps = ["disconnect"]
    if (_GAVE_A_PASSWORD.search(words) or steps) and not _SIGNED_OUT.search(words):
        steps.append("sessions" if _CHANGED_IT.search(words) else "password")
    if _has_lost_a_pass(words):
        steps.append("pass")
    said = (phrase("first-step", step=step) for step in steps)
    is_at_risk = _has_exposed_money(words) or _ASKS_OF_THE_BANK.search(words)
    bank = phrase("first-step", step="bank") if is_at_risk else None
    return join(*(each for each in said if each not in already_said), bank) or None


def _steps(incident: Incident, words: str) -> Iterator[str]:
    if incident == "stolen_device":
        yield from ("lock_device", "pass") if _has_lost_a_pass(words) else ("lock_device",)
    elif _LET_THEM_ON.search(words):
        yield from ("disconnect", "password", _bank_step(words))
    elif incident == "compromised_account" and _A_RANSOM.search(words):
        yield "ransom"
    elif _is_only_a_false_warning(words):
        yield "false_warning"
    elif incident == "phishing":
        yield "leave_message"
        if _DID_SOMETHING.search(words) or not _DID_NOTHING.search(words):
            password = "password" if _GAVE_A_PASSWORD.search(words) else "if_password"
            yield from (password, "if_file", _bank_step(words))
    else:
        of_the_account = (step for step, sign in _OF_AN_ACCOUNT.items() if sign.search(words))
        first = None if _OF_FILES.search(words) else next(of_the_account, None)
        yield from (first or "if_stranger", "sessions" if _CHANGED_IT.search(words) else "password")
        if first is None:
            yield _bank_step(words)


def _is_only_a_false_warning(words: str) -> bool:
    has_acted = _RANG_THEM.search(words) or _DID_SOMETHING.search(words)
    return bool(_A_WARNING.search(words) and _RING_THEM.search(words)) and not has_acted


def _has_lost_a_pass(words: str) -> bool:
    return bool(_A_PASS.search(words)) and not _MADE_VOID.search(words)


def _bank_step(words: str) -> str:
    return "bank" if _has_exposed_money(words) else "if_bank"


def _has_exposed_money(words: str) -> bool:
    return bool(_MONEY_EXPOSED.search(words)) and not _MONEY_IS_SAFE.search(words)
