"""Block Kit's parts, each within Slack's limits. Text arguments are mrkdwn, already escaped."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from bot.slack.markup import fit
from graph.language.catalogue import phrase

Block = dict[str, Any]

SECTION_LIMIT = 2900
INPUT_LIMIT = 3000
_NOTIFICATION_LIMIT = 2900
_FIELDS = 10  # in one section


@dataclass(frozen=True)
class Message:
    text: str  # for notifications and screen readers, and all that is sent if blocks are refused
    blocks: list[Block] = field(default_factory=list)

    def payload(self, plainness: int = 0) -> dict[str, Any]:
        """Slack has a size limit that it does not state, so a message has plainer forms.

        The first keeps its buttons.
        """
        text = fit(self.text, _NOTIFICATION_LIMIT)
        buttons = [block for block in self.blocks if block["type"] == "actions"]
        forms: list[list[Block]] = [self.blocks, [section(text), *buttons], []]
        return {"text": text, "blocks": forms[plainness]}


def mrkdwn(text: str, limit: int = SECTION_LIMIT) -> Block:
    return {"type": "mrkdwn", "text": fit(text, limit) or " ", "verbatim": True}


def plain(text: str, limit: int = 75) -> Block:
    return {"type": "plain_text", "text": fit(text, limit) or " "}


def section(text: str, accessory: Block | None = None) -> Block:
    return {"type": "section", "text": mrkdwn(text)} | (
        {"accessory": accessory} if accessory else {}
    )


def message(text: str, *below: Block) -> Message:
    """One that shows its text as its first block."""
    return Message(text, [section(text), *below])


def sections(text: str, most: int = 3) -> list[Block]:
    """A long text over several sections, broken between its lines."""
    parts = [""]
    for line in text.split("\n"):
        if len(parts[-1]) + len(line) >= SECTION_LIMIT and len(parts) < most:
            parts.append("")
        parts[-1] += f"{line}\n"
    return [section(part.strip()) for part in parts if part.strip()]


def fields(named: Mapping[str, str]) -> Block:
    return {"type": "section", "fields": [mrkdwn(f"*{k}*\n{v}", 400) for k, v in named.items()]}


def many_fields(named: Mapping[str, str]) -> list[Block]:
    pairs = list(named.items())
    return [fields(dict(pairs[at : at + _FIELDS])) for at in range(0, len(pairs), _FIELDS)]


def context(*texts: str) -> Block:
    return {"type": "context", "elements": [mrkdwn(text, 1500) for text in texts]}


def header(text: str) -> Block:
    return {"type": "header", "text": plain(text, 150)}


def photo(file_id: str, description: str) -> Block:
    """One of Slack's own files, which the bot must be able to read."""
    return {"type": "image", "slack_file": {"id": file_id}, "alt_text": description}


def divider() -> Block:
    return {"type": "divider"}


def actions(*elements: Block) -> Block:
    return {"type": "actions", "elements": list(elements)}


def button(label: str, action_id: str, value: object, style: str | None = None) -> Block:
    """`value` holds ids only. It comes back as `Interaction.value`."""
    element = {"type": "button", "text": plain(label), "action_id": action_id}
    return element | {"value": json.dumps(value)} | ({"style": style} if style else {})


def verdict_buttons(approve: str, reject: str, value: object, *others: Block) -> Block:
    return actions(
        button(phrase("button-approve"), approve, value, "primary"),
        button(phrase("button-reject"), reject, value, "danger"),
        *others,
    )


def page_turns(page: int, pages: int) -> dict[str, tuple[str, int]]:
    """The label and the page of each way that a list can be turned."""
    turns = {
        "Previous": (phrase("button-previous"), page - 1),
        "Next": (phrase("button-next"), page + 1),
    }
    return {way: turn for way, turn in turns.items() if 0 <= turn[1] < pages}


def option(label: str, value: object) -> Block:
    return {"text": plain(label), "value": json.dumps(value)}


def select(choices: Mapping[Any, str], initial: object = None) -> Block:
    options = {value: option(label, value) for value, label in list(choices.items())[:100]}
    element = {"type": "static_select", "options": list(options.values())}
    return element | ({"initial_option": options[initial]} if initial in options else {})


def several(
    choices: Mapping[Any, str], initial: Collection[object], kind: str = "multi_static_select"
) -> Block:
    options = {value: option(label, value) for value, label in list(choices.items())[:100]}
    chosen = [each for value, each in options.items() if value in initial]
    element = {"type": kind, "options": list(options.values())}
    return element | ({"initial_options": chosen} if chosen else {})


def person_picker() -> Block:
    return {"type": "users_select"}


def text_box(initial: str | None = None, *, multiline: bool = True) -> Block:
    element = {"type": "plain_text_input", "multiline": multiline, "max_length": INPUT_LIMIT}
    return element | ({"initial_value": fit(initial, INPUT_LIMIT)} if initial else {})


def form_field(
    name: str, label: str, element: Block, hint: str | None = None, *, optional: bool = False
) -> Block:
    """Its value comes back as `Interaction.field(name)`."""
    return {
        "type": "input",
        "block_id": name,
        "label": plain(label, 2000),
        "element": element | {"action_id": name},
        "optional": optional,
    } | ({"hint": plain(hint, 2000)} if hint else {})


def dialog(title: str, blocks: Iterable[Block]) -> Block:
    return {
        "type": "modal",
        "title": plain(title, 24),
        "close": plain(phrase("button-close")),
        "blocks": [*blocks],
    }


def form(
    title: str, blocks: Iterable[Block], submit: str, callback_id: str, value: object
) -> Block:
    return dialog(title, blocks) | {
        "close": plain(phrase("button-cancel")),
        "submit": plain(submit, 24),
        "callback_id": callback_id,
        "private_metadata": json.dumps(value),
    }


class Unsaid(Enum):
    """It is not posted. If it has been already, it is blanked or deleted."""

    BLANK = auto()
    DELETE = auto()


Rendered = Message | Unsaid


def blanked() -> Message:
    text = phrase("removed")
    return Message(text, [context(text)])
