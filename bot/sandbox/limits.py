"""Slack's limits on text and Block Kit. A block that is not listed here is refused."""

import re
from typing import Any

from bot.sandbox import markup
from bot.sandbox.errors import SlackError
from bot.sandbox.shapes import (
    Rule,
    all_of,
    by_type,
    check,
    items,
    length,
    one_of,
    shape,
    string,
    unique,
)
from bot.slack.inbound import Json

POSTED_TEXT = 40_000
UPDATED_TEXT = 4_000
# Undocumented: the smallest message that Slack is known to have refused held 11,341 characters.
WHOLE_MESSAGE = 11_000

_FLAG = check(lambda value: isinstance(value, bool), "must be true or false")
_ID = string(255)
_URL = string(3000)
_SIZE = check(lambda value: isinstance(value, int) and 0 <= value <= 3000, "must be 0 to 3000")
_OBJECT = check(lambda value: isinstance(value, dict), "must be an object")
_DATE = check(lambda value: bool(re.fullmatch(r"\d{4}-\d\d-\d\d", str(value))), "must be a date")


def _texts(most: int) -> dict[str, Rule]:
    return {
        "plain_text": shape({"text": string(most)}, emoji=_FLAG),
        "mrkdwn": shape({"text": string(most)}, verbatim=_FLAG),
    }


def _text(most: int) -> Rule:
    return by_type(_texts(most))


def _plain(most: int) -> Rule:
    return by_type({"plain_text": _texts(most)["plain_text"]})


_STYLE = one_of("primary", "danger")
_CONFIRM = shape(
    {"title": _plain(100), "text": _text(300), "confirm": _plain(30), "deny": _plain(30)},
    style=_STYLE,
)
_OPTION = shape({"text": _plain(75), "value": string(150)}, description=_plain(75))
_TICK = shape({"text": _text(75), "value": string(150)}, description=_text(75))


def _control(required: dict[str, Rule], **optional: Rule) -> Rule:
    return shape(required, action_id=_ID, confirm=_CONFIRM, focus_on_load=_FLAG, **optional)


def _starts_on_its_options(element: Json) -> bool:
    initial = [element["initial_option"]] if "initial_option" in element else []
    return all(each in element["options"] for each in element.get("initial_options", initial))


def _choice(option: Rule, most: int, **optional: Rule) -> Rule:
    return all_of(
        _control({"options": all_of(items(option, most), unique("value"))}, **optional),
        check(_starts_on_its_options, "must start on one of its own options"),
    )


_HINT = _plain(150)
_IMAGE = {"image_url": _URL, "alt_text": string(2000)}
_PICKERS = {
    "static_select": _choice(_OPTION, 100, initial_option=_OPTION, placeholder=_HINT),
    "multi_static_select": _choice(
        _OPTION, 100, initial_options=items(_OPTION, 100), placeholder=_HINT
    ),
    "radio_buttons": _choice(_TICK, 10, initial_option=_TICK),
    "checkboxes": _choice(_TICK, 10, initial_options=items(_TICK, 10)),
    "users_select": _control({}, initial_user=_ID, placeholder=_HINT),
    "conversations_select": _control(
        {}, initial_conversation=_ID, placeholder=_HINT, filter=_OBJECT
    ),
    "channels_select": _control({}, initial_channel=_ID, placeholder=_HINT),
    "datepicker": _control({}, initial_date=_DATE, placeholder=_HINT),
}
_ACTIONS = _PICKERS | {
    "button": _control(
        {"text": _plain(75)},
        value=string(2000),
        url=_URL,
        style=_STYLE,
        accessibility_label=string(75),
    ),
    "overflow": _choice(_OPTION, 5),
}
_INPUTS = _PICKERS | {
    "plain_text_input": all_of(
        _control(
            {},
            initial_value=string(3000, least=0),
            placeholder=_HINT,
            multiline=_FLAG,
            min_length=_SIZE,
            max_length=_SIZE,
        ),
        check(
            lambda box: length(box.get("initial_value", "")) <= box.get("max_length", 3000),
            "must not start with more than its max_length",
        ),
    )
}

_SPAN = by_type(
    {
        "text": shape({"text": string(WHOLE_MESSAGE)}, style=_OBJECT),
        "link": shape({"url": _URL}, text=string(3000), style=_OBJECT),
        "user": shape({"user_id": _ID}, style=_OBJECT),
        "usergroup": shape({"usergroup_id": _ID}, style=_OBJECT),
        "channel": shape({"channel_id": _ID}, style=_OBJECT),
        "broadcast": shape({"range": one_of("here", "channel", "everyone")}),
        "emoji": shape({"name": _ID}),
    }
)
_PARAGRAPH = shape({"elements": items(_SPAN, WHOLE_MESSAGE)})
_RICH_TEXT = by_type(
    {
        "rich_text_section": _PARAGRAPH,
        "rich_text_quote": _PARAGRAPH,
        "rich_text_preformatted": _PARAGRAPH,
        "rich_text_list": shape(
            {"style": one_of("bullet", "ordered"), "elements": items(_PARAGRAPH, WHOLE_MESSAGE)}
        ),
    }
)


def _block(required: dict[str, Rule], **optional: Rule) -> Rule:
    return shape(required, block_id=_ID, **optional)


_BLOCKS = {
    "section": all_of(
        _block(
            {},
            text=_text(3000),
            fields=items(_text(2000), 10),
            accessory=by_type(_ACTIONS | {"image": shape(_IMAGE)}),
            expand=_FLAG,
        ),
        check(lambda block: "text" in block or "fields" in block, "needs text or fields"),
    ),
    "header": _block({"text": _plain(150)}),
    "divider": _block({}),
    "context": _block({"elements": items(by_type(_texts(3000) | {"image": shape(_IMAGE)}), 10)}),
    "actions": _block({"elements": all_of(items(by_type(_ACTIONS), 25), unique("action_id"))}),
    "image": all_of(
        _block(
            {"alt_text": string(2000)},
            image_url=_URL,
            slack_file=shape({"id": _ID}),
            title=_plain(2000),
        ),
        check(lambda block: ("image_url" in block) != ("slack_file" in block), "needs one source"),
    ),
    "rich_text": _block({"elements": items(_RICH_TEXT, WHOLE_MESSAGE)}),
    "input": _block(
        {"label": _plain(2000), "element": by_type(_INPUTS)},
        hint=_plain(2000),
        optional=_FLAG,
        dispatch_action=_FLAG,
    ),
}

_MESSAGE_BLOCKS = all_of(items(by_type(_BLOCKS), 50, least=0), unique("block_id"))
_VIEW_BLOCKS = all_of(items(by_type(_BLOCKS), 100, least=0), unique("block_id"))
_VIEW_NOTES = {
    "private_metadata": string(3000, least=0),
    "callback_id": string(255, least=0),
    "external_id": _ID,
}
_MODAL = all_of(
    shape(
        {"title": _plain(24), "blocks": _VIEW_BLOCKS},
        submit=_plain(24),
        close=_plain(24),
        clear_on_close=_FLAG,
        notify_on_close=_FLAG,
        **_VIEW_NOTES,
    ),
    check(
        lambda view: "submit" in view or all(each["type"] != "input" for each in view["blocks"]),
        "needs a submit button for its inputs",
    ),
)
_VIEW = by_type({"modal": _MODAL, "home": shape({"blocks": _VIEW_BLOCKS}, **_VIEW_NOTES)})


def check_message(text: str | None, blocks: Any = None, *, update: bool = False) -> None:
    """Raise the SlackError that posting this message, or updating one to it, would get."""
    if not text and not blocks:
        raise SlackError("no_text")
    if update and length(text or "") > UPDATED_TEXT:
        raise SlackError("msg_too_long")
    if blocks is None:
        return
    if not isinstance(blocks, list):
        raise SlackError("invalid_blocks_format")
    if problems := list(_MESSAGE_BLOCKS(blocks, "/blocks")):
        raise SlackError("invalid_blocks", *problems)
    texts = (node.get("text") for node in markup.nodes(blocks))
    if sum(length(each) for each in texts if isinstance(each, str)) > WHOLE_MESSAGE:
        raise SlackError("msg_blocks_too_long")


def check_view(view: Any) -> None:
    """Raise the SlackError that opening or publishing this modal or Home would get."""
    if problems := list(_VIEW(view, "/view")):
        raise SlackError("invalid_arguments", *problems)
