"""Reading a message that is not in English, by rules alone: the classifiers would only guess."""

import re

from graph.engines.local.foreign.detection import language_of, words_in
from graph.engines.local.foreign.lexicon import folded, words
from graph.engines.local.foreign.lexicons import LEXICONS
from graph.engines.local.gist import UNJUDGED
from graph.engines.local.holds import hold_in
from graph.engines.local.manner import manner_of
from graph.engines.local.spelling import Speller
from graph.engines.reading import Hazard, Manner, Message, Reading
from graph.language.phrases import spoken
from graph.language.products import canonical_product, model_in, product_in, serial_in

_OPENING_CHARACTERS = 2000
_NEUTRAL = words("ok okay top tellonce")
_OTHER_THANKS = {
    "it": words("grazie mille"),
    "nl": words("bedankt dankjewel"),
    "pl": words("dziekuje dzieki bardzo"),
    "ru": words("спасибо большое"),
    "ja": words("ありがとう ありがとうございます"),
    "zh": words("谢谢"),
}


def read_foreign(message: Message, speller: Speller) -> Reading | None:
    """None if the message is to be read as English."""
    opening = spoken(message.text[:_OPENING_CHARACTERS])
    if courtesy := _courtesy(set(words_in(opening)) - _NEUTRAL, speller):
        return courtesy
    detected = language_of(opening, speller)
    if detected == "en":
        return None
    hold, held_in = _hold(message.text, speller)
    language = detected or message.language
    if held_in and language not in held_in and language in ("en", *LEXICONS):
        language = held_in[0]
    if language == "en":
        return None
    in_english = hold_in(message.text, {})
    hold = "safety" if in_english == "safety" else hold or in_english
    if not (detected or hold) and "pleasantry" in manner_of(opening, UNJUDGED):
        return Reading(intent="chatter", language=language, manner=frozenset({"pleasantry"}))
    return Reading(
        intent="problem",
        language=language,
        product=canonical_product(message.product) if message.product else product_in(opening),
        model=model_in(opening),
        serial=serial_in(opening),
        priority="urgent" if hold == "safety" else "high" if hold else "normal",
        hold=hold,
    )


def _courtesy(said: set[str], speller: Speller) -> Reading | None:
    """Thanks or a greeting, and nothing more."""
    if all(map(speller.is_english, said)):
        return None
    for code, lexicon in LEXICONS.items():
        polite = lexicon.thanks | lexicon.greetings
        if said & polite and said <= polite | lexicon.padding:
            return _pleasantry(code, signs_off=bool(said & lexicon.thanks))
    code_of_thanks = next((code for code, thanks in _OTHER_THANKS.items() if said <= thanks), None)
    return _pleasantry(code_of_thanks, signs_off=True) if code_of_thanks else None


def _pleasantry(language: str, *, signs_off: bool) -> Reading:
    manner: set[Manner] = {"pleasantry", "signs_off"} if signs_off else {"pleasantry"}
    return Reading(intent="chatter", language=language, manner=frozenset(manner))


def _hold(text: str, speller: Speller) -> tuple[Hazard | None, list[str]]:
    """Also the languages whose rules found it: a short message is easily taken for its kin's."""
    meant = folded(spoken(text))
    for lexicon in LEXICONS.values():
        meant = lexicon.innocent.sub("-", meant)

    def tells(signs: re.Pattern[str]) -> bool:
        return not all(map(speller.is_english, words_in(" ".join(signs.findall(meant)))))

    if codes := [code for code, lexicon in LEXICONS.items() if tells(lexicon.safety)]:
        return "safety", codes
    codes = [code for code, lexicon in LEXICONS.items() if tells(lexicon.legal)]
    return "legal" if codes else None, codes
