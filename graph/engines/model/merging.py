"""How far the model may move the local reading.

It may add anything that gets the customer more attention. In English, where the local engine is
sure of itself, it may not drop a complaint or end a case.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import get_args

from graph.engines.consultation import Situation
from graph.engines.model.observation import Ask
from graph.engines.reading import Hazard, Intent, Manner, Reading, Verdict
from graph.language.products import canonical_product, product_in
from graph.priorities import Priority

SILENT = ("chatter", "fragment")
COMPLAINTS = ("problem", "request", "question", "not_fixed")

_AWAIT_AN_ANSWER = ("question", "request", "status")
_ASKS: frozenset[Manner] = frozenset({"asks"})
_INTENTS: dict[str, Intent] = {"worked": "fixed", "failed": "not_fixed", "question": "question"}
_VERDICTS: dict[Intent, Verdict] = {
    "fixed": "worked",
    "not_fixed": "failed",
    "question": "question",
}
_PRIORITIES = get_args(Priority)
_FURIOUS = 3
_NAME = re.compile(r"\w[\w /+#.-]{0,59}")
_NO_NAME = ("unknown", "none", "null", "n/a")


def language_of(text: str, local: str, seen: str) -> str:
    """A short or misspelt message stays English, unless its very letters say otherwise."""
    may_differ = local != "en" or any(each.isalpha() and not each.isascii() for each in text)
    return seen if may_differ and re.fullmatch("[a-z]{2}", seen) else local


def merge(shown: Situation, local: Reading, seen: Ask, categories: Collection[str]) -> Reading:
    """`local` has its language already. Of a message's two readings, the inner one is a reply."""
    is_reply = shown.after_fix and local.as_reply is None
    stated = (_INTENTS.get(seen.verdict) if is_reply else None) or seen.intent
    if stated != "unsure":
        local = _led_by(stated, shown, local, is_reply)
    category = seen.category if seen.category in categories and seen.category != "unknown" else None
    reading = replace(
        local,
        vague=seen.vague or (local.vague and category is None),
        recurring=seen.recurring or local.recurring,
        wants_person=seen.wants_person or seen.wants_manager or local.wants_person,
        wants_manager=seen.wants_manager or local.wants_manager,
        product=local.product or _product(seen.product, shown, local.language),
        model=_name(seen.model, shown) or local.model,
        serial=_name(seen.serial, shown) or local.serial,
        category=category or local.category,
        priority=_priority(local.priority, seen.priority),
        frustration=max(local.frustration, min(seen.frustration, _FURIOUS)),
        incident=local.incident if seen.incident == "none" else seen.incident,
    )
    if (hold := gravest([local.hold, seen.hold])) is None:
        return reading
    priority = "urgent" if hold == "safety" else reading.priority
    return replace(reading, hold=hold, intent="problem", verdict=None, priority=priority)


def gravest(holds: Collection[str | None]) -> Hazard | None:
    if "safety" in holds:
        return "safety"
    return "legal" if "legal" in holds else None


def _led_by(stated: Intent, shown: Situation, local: Reading, is_reply: bool) -> Reading:
    if shown.images and not shown.text.strip():
        stated = "problem"
    if local.language != "en":
        local = _unread(local, stated, is_reply)
    intent = stated if _may_become(stated, local) else local.intent
    changed = intent != local.intent
    verdict = (_VERDICTS.get(intent) if is_reply else None) if changed else local.verdict
    manner = local.manner | _ASKS if intent in _AWAIT_AN_ANSWER else local.manner
    return replace(local, by_model=True, intent=intent, verdict=verdict, manner=manner)


def _unread(local: Reading, stated: Intent, is_reply: bool) -> Reading:
    """The local engine reads only English, so little but its hold stands in another language."""
    is_chatter = stated == "chatter"
    verdict: Verdict | None = "unclear" if is_chatter else _VERDICTS.get(stated)
    return Reading(
        intent=stated,
        language=local.language,
        translation=local.translation,
        doubtful=stated in SILENT and local.is_complaint,  # so staff get it listed
        manner=frozenset({"pleasantry"} if is_chatter else ()),
        product=local.product,
        model=local.model,
        serial=local.serial,
        hold=local.hold,
        verdict=verdict if is_reply else None,
        as_reply=local.as_reply,
    )


def _may_become(stated: Intent, local: Reading) -> bool:
    if stated == "cancel" or local.intent == "erasure":
        return False
    if stated == "fixed":
        return local.verdict == "unclear" and "asks" not in local.manner
    if local.doubtful or local.intent in SILENT:
        return True
    if local.verdict == "failed":
        return False
    return stated in COMPLAINTS if local.is_complaint else stated not in SILENT


def _priority(local: Priority, seen: Priority) -> Priority:
    if seen == "normal":
        return local
    return seen if local == "normal" else max(local, seen, key=_PRIORITIES.index)


def _product(value: str, shown: Situation, language: str) -> str | None:
    if language != "en":
        return product_in(value)
    name = _name(value, shown)
    return canonical_product(name) if name else None


def _name(value: str, shown: Situation) -> str | None:
    """A short name that stands in the text, or that may have been read from an image."""
    name = " ".join(value.split())
    if not _NAME.fullmatch(name) or name.lower() in _NO_NAME:
        return None
    written = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", shown.text, re.IGNORECASE)
    return name if written or shown.images else None
