"""The form in which the model answers.

In every field the first or empty value says nothing, so an answer with no content, from a model
that was confused or talked into it, leaves the local result as it was.
"""

from functools import lru_cache
from typing import Literal

from pydantic import BaseModel, Field, create_model

from graph.engines.reading import Intent, Verdict
from graph.language.incidents import Incident


class Ask(BaseModel):
    # Every field is asked for, yet one that is left out must not cost us a hold.
    intent: Literal["unsure", Intent] = "unsure"
    hold: Literal["none", "legal", "safety"] = "none"
    incident: Literal["none", Incident] = "none"
    verdict: Literal["none", Verdict] = "none"
    category: str = "unknown"
    priority: Literal["normal", "low", "high", "urgent"] = Field(
        default="normal",
        description="high: they cannot work. urgent: danger, data being lost, many people stuck.",
    )
    frustration: int = Field(default=0, description="0 calm, 1 annoyed, 2 frustrated, 3 furious.")
    vague: bool = Field(default=False, description="Says that something is wrong, but not what.")
    recurring: bool = Field(default=False, description="Says that it has happened before.")
    wants_person: bool = Field(default=False, description="Asks for a human being.")
    wants_manager: bool = Field(default=False, description="Asks for a manager or a supervisor.")
    product: str = Field(default="", description="The kind of device in English, such as 'laptop'.")
    model: str = Field(default="", description="The device's make and model exactly as written.")
    serial: str = Field(
        default="", description="A serial, asset or order number exactly as written."
    )
    same_as: int = Field(default=0, description="The number of the case that this continues, or 0.")
    search_further: bool = False
    draft_kind: Literal["none", "answer", "opening"] = "none"
    cites: list[str] = Field(
        default=[], description="The ids that the draft rests on, the main one first."
    )
    draft: str = ""
    question: str = ""
    draft_in_english: str = ""


class FurtherAsk(Ask):
    begins: str = Field(
        default="", description="Its first few words, exactly as the message has them."
    )


class Observation(Ask):
    language: str = Field(default="", description="The message's language, as an ISO 639-1 code.")
    translation: str = Field(
        default="", description="The message in English, unless it is in English."
    )
    further_asks: list[FurtherAsk] = []


@lru_cache(maxsize=1)
def observation_schema(categories: tuple[str, ...]) -> type[Observation]:
    """Offers the shop's categories, yet parses any: a stray one must not cost us a hold."""
    offered = ["unknown", *(name for name in categories if name != "unknown")]
    category = (str, Field(default="unknown", json_schema_extra={"enum": [*offered]}))
    further = create_model("FurtherAsk", __base__=FurtherAsk, category=category)
    return create_model(
        "Observation",
        __base__=Observation,
        category=category,
        further_asks=(list[further], []),  # type: ignore[valid-type]
    )
