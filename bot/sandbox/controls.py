"""Buttons, selects and inputs: finding them in blocks, and the values that Slack reports."""

import secrets
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from bot.sandbox import markup
from bot.sandbox.errors import SlackError
from bot.slack.inbound import Json

# Text, an id, or the label or value of an option; several for checkboxes and multi-selects.
Choice = str | Sequence[str] | None

# Under which key each kind of element reports its value, and under which it is given its first.
_VALUE_KEYS = {
    "plain_text_input": ("value", "initial_value"),
    "static_select": ("selected_option", "initial_option"),
    "radio_buttons": ("selected_option", "initial_option"),
    "overflow": ("selected_option", "initial_option"),
    "multi_static_select": ("selected_options", "initial_options"),
    "checkboxes": ("selected_options", "initial_options"),
    "users_select": ("selected_user", "initial_user"),
    "conversations_select": ("selected_conversation", "initial_conversation"),
    "channels_select": ("selected_channel", "initial_channel"),
    "datepicker": ("selected_date", "initial_date"),
}


@dataclass(frozen=True)
class Control:
    block: Json
    element: Json

    @property
    def kind(self) -> str:
        return str(self.element["type"])

    @property
    def key(self) -> tuple[str, str]:
        return self.block["block_id"], self.element["action_id"]

    @property
    def label(self) -> str:
        """A field's label, a button's text, a select's placeholder, or else the text beside it."""
        own = self.element.get("text") or self.element.get("placeholder")
        return markup.words(self.block.get("label") or own or self.block.get("text"))

    @property
    def options(self) -> list[str]:
        return [markup.words(option["text"]) for option in self.element.get("options", [])]

    @property
    def is_field(self) -> bool:
        return bool(self.block["type"] == "input")

    @property
    def initial(self) -> Any:
        key, initial_key = _VALUE_KEYS[self.kind]
        return self.element.get(initial_key) or ([] if key == "selected_options" else None)

    def value_of(self, choice: Choice) -> Any:
        key, _ = _VALUE_KEYS[self.kind]
        if key == "selected_options":
            chosen = [choice] if isinstance(choice, str) else choice or []
            return [self._option(each) for each in chosen]
        if choice and key == "selected_option":
            return self._option(str(choice))
        return choice or None

    def report(self, value: Any) -> Json:
        return {"type": self.kind, _VALUE_KEYS[self.kind][0]: value}

    def objection(self, value: Any) -> str | None:
        """What Slack's own client says against a field's value, before the app hears of it."""
        if not value:
            return None if self.block.get("optional") else "Please complete this required field."
        least, most = self.element.get("min_length", 0), self.element.get("max_length", 3000)
        if isinstance(value, str) and not least <= len(value) <= most:
            return f"Enter {least} to {most} characters."
        return None

    def _option(self, choice: str) -> Json:
        options: list[Json] = self.element["options"]
        for option, label in zip(options, self.options, strict=True):
            if choice in (label, option["value"]):
                return option
        raise SlackError("no_such_option", f"{choice!r} is not among {self.options}")


def controls(blocks: list[Json]) -> Iterator[Control]:
    for block in blocks:
        single = block.get("element") or block.get("accessory")
        for element in block["elements"] if block["type"] == "actions" else [single]:
            if element and element["type"] != "image":
                yield Control(block, element)


def with_ids(blocks: list[Json] | None) -> list[Json]:
    """The blocks as Slack stores them, with an id wherever the app gave none."""
    stored = deepcopy(blocks or [])
    for block in stored:
        block.setdefault("block_id", secrets.token_hex(4))
    for control in controls(stored):
        control.element.setdefault("action_id", secrets.token_hex(4))
    return stored
