"""What the model is asked about a message, and how far its answer may move the local reading.

In every field the first or empty value says nothing, so an answer with no content, from a model
that was confused or talked into it, leaves the local reading as it was.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal, get_args

from pydantic import BaseModel, Field, create_model

from graph.engines.reading import Hazard, Intent, Message, Reading, Verdict
from graph.language.products import canonical_product
from graph.priorities import Priority

_SILENT = ("chatter", "fragment")
_ENDS_A_CASE = ("fixed", "cancel")
_VERDICTS: dict[Intent, Verdict] = {
    "fixed": "worked",
    "not_fixed": "failed",
    "question": "question",
}
_PRIORITIES = get_args(Priority)
_FURIOUS = 3
_NAME = re.compile(r"\w[\w /+#.-]{0,59}")
_NO_NAME = ("unknown", "none", "null", "n/a")


class Observation(BaseModel):
    intent: Intent
    hold: Literal["none", "legal", "safety"]
    category: str
    priority: Literal["normal", "low", "high", "urgent"] = Field(
        description="high: they cannot work. urgent: danger, data being lost, or many people stuck."
    )
    frustration: int = Field(description="0 calm, 1 annoyed, 2 frustrated, 3 furious.")
    vague: bool = Field(description="Says that something is wrong, but not what.")
    recurring: bool = Field(description="Says that it has happened before.")
    wants_person: bool = Field(description="Asks for a human being.")
    wants_manager: bool = Field(description="Asks for a manager or a supervisor in particular.")
    product: str = Field(description="The kind of device, such as 'laptop', or empty.")
    model: str = Field(description="The device's make and model exactly as written, or empty.")
    serial: str = Field(description="A serial, asset or order number exactly as written, or empty.")
    same_as: int = Field(description="The number of the earlier problem that this continues, or 0.")


@lru_cache(maxsize=1)
def observation_schema(categories: tuple[str, ...]) -> type[Observation]:
    """Offers the shop's categories, yet parses any: a stray one must not cost us a hold."""
    offered = ["unknown", *(name for name in categories if name != "unknown")]
    category = Field(json_schema_extra={"enum": [*offered]})
    return create_model("Observation", __base__=Observation, category=(str, category))


def needs_model(message: Message, local: Reading) -> bool:
    if local.hold == "safety" and not message.images:
        return False  # nothing that a model says could change the advice, which must not wait
    plainly_silent = local.intent in _SILENT and not local.doubtful
    return not plainly_silent or bool(message.images) or message.answering is not None


def merge(
    message: Message,
    local: Reading,
    seen: Observation,
    categories: Sequence[str],
    shown: Sequence[int],
) -> Reading:
    """The local reading, improved by the model's. `shown` indexes the earlier problems it saw."""
    category = seen.category if seen.category in categories and seen.category != "unknown" else None
    hold = _hold(local, seen)
    intent = "problem" if hold else _intent(message, local, seen, names_fault=category is not None)
    photo_shows_fault = bool(message.images) and category is not None
    product = _name(seen.product, message)
    return replace(
        local,
        by_model=True,
        intent=intent,
        verdict=_verdict(message, local, intent),
        vague=seen.vague or (local.vague and not photo_shows_fault),
        recurring=seen.recurring or local.recurring,
        wants_person=seen.wants_person or seen.wants_manager or local.wants_person,
        wants_manager=seen.wants_manager or local.wants_manager,
        product=local.product or (canonical_product(product) if product else None),
        model=_name(seen.model, message) or local.model,
        serial=_name(seen.serial, message) or local.serial,
        category=category or local.category,
        priority="urgent" if hold == "safety" else _priority(local.priority, seen.priority),
        frustration=max(local.frustration, min(seen.frustration, _FURIOUS)),
        hold=hold,
        same_as=_same_as(local.same_as, seen.same_as, shown),
    )


def _hold(local: Reading, seen: Observation) -> Hazard | None:
    holds = (local.hold, seen.hold)
    if "safety" in holds:
        return "safety"
    return "legal" if "legal" in holds else None


def _intent(message: Message, local: Reading, seen: Observation, names_fault: bool) -> Intent:
    if message.images and not message.text.strip():
        return "problem"
    if local.verdict == "failed" and seen.intent == "fixed":
        return local.intent  # to close a case wrongly is the worse mistake
    if local.doubtful:
        return seen.intent
    if local.intent in _SILENT:
        unfounded = seen.intent == "problem" and not (names_fault or message.images)
        return local.intent if unfounded else seen.intent
    # Outside a conversation, to end a case is only another way to drop a complaint.
    silences = seen.intent in _SILENT or (seen.intent in _ENDS_A_CASE and message.answering is None)
    return local.intent if silences or seen.intent == "problem" else seen.intent


def _verdict(message: Message, local: Reading, intent: Intent) -> Verdict | None:
    """It follows the intent. Of a message's two readings, only the inner one has a verdict."""
    if intent == local.intent:
        return local.verdict
    return _VERDICTS.get(intent) if message.after_fix and local.as_reply is None else None


def _priority(local: Priority, seen: Priority) -> Priority:
    if seen == "normal":
        return local
    return seen if local == "normal" else max(local, seen, key=_PRIORITIES.index)


def _name(value: str, message: Message) -> str | None:
    """A short name that stands in the text, or that may have been read from an image."""
    name = " ".join(value.split())
    if not _NAME.fullmatch(name) or name.lower() in _NO_NAME:
        return None
    written = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", message.text, re.IGNORECASE)
    return name if written or message.images else None


def _same_as(local: int | None, number: int, shown: Sequence[int]) -> int | None:
    could_judge = local is None or local in shown
    return shown[number - 1] if could_judge and 1 <= number <= len(shown) else local
