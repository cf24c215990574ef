"""The validator, against the SDK's own models and a third party's table of limits."""

from functools import reduce

import pytest
from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block

from bot.sandbox import SlackError, markup
from bot.sandbox.limits import check_message, check_view
from tests.support.slack_samples import slack_sample


def plain(size=1):
    return {"type": "plain_text", "text": "x" * size}


def button(**changes):
    return {"type": "button", "text": plain(), **changes}


def actions(*elements):
    return {"type": "actions", "elements": list(elements)}


def menu(kind, count=1, **option):
    options = [{"text": plain(), "value": str(number), **option} for number in range(count)]
    return actions({"type": kind, "options": options})


def modal(**changes):
    return {"type": "modal", "title": plain(), "submit": plain(), "blocks": [], **changes}


def refusal(check, *arguments, **options):
    try:
        check(*arguments, **options)
    except SlackError as error:
        return error.code
    return None


KNOWN_TO_THE_SDK = {
    "section.text.max_length": lambda n: {"type": "section", "text": plain(n)},
    "section.fields.max_items": lambda n: {"type": "section", "fields": [plain()] * n},
    "header.text.max_length": lambda n: {"type": "header", "text": plain(n)},
    "context.elements.max_items": lambda n: {"type": "context", "elements": [plain()] * n},
    "button.text.max_length": lambda n: actions(button(text=plain(n))),
    "button.value.max_length": lambda n: actions(button(value="x" * n)),
}
BLOCKS = KNOWN_TO_THE_SDK | {
    "section.fields.item_max_length": lambda n: {"type": "section", "fields": [plain(n)]},
    "block_id.max_length": lambda n: {"type": "divider", "block_id": "x" * n},
    "action_id.max_length": lambda n: actions(button(action_id="x" * n)),
    "actions.elements.max_items": lambda n: actions(*[button()] * n),
    "button.url.max_length": lambda n: actions(button(url="x" * n)),
    "select.options.max_items": lambda n: menu("static_select", n),
    "overflow.options.max_items": lambda n: menu("overflow", n),
    "checkboxes.options.max_items": lambda n: menu("checkboxes", n),
    "option.text.max_length": lambda n: menu("static_select", text=plain(n)),
    "option.value.max_length": lambda n: menu("static_select", value="x" * n),
}
VIEWS = {
    "view.title.max_length": lambda n: modal(title=plain(n)),
    "view.submit.max_length": lambda n: modal(submit=plain(n)),
    "view.private_metadata.max_length": lambda n: modal(private_metadata="x" * n),
    "view.blocks.max_items": lambda n: modal(blocks=[{"type": "divider"}] * n),
}


def published(path):
    return reduce(dict.get, path.split("."), slack_sample("slackblocks/limits.json"))


@pytest.mark.parametrize("path", BLOCKS)
def test_a_block_is_taken_up_to_its_published_limit(path):
    build, most = BLOCKS[path], published(path)

    assert refusal(check_message, "", [build(most)]) is None
    assert refusal(check_message, "", [build(most + 1)]) == "invalid_blocks"


@pytest.mark.parametrize("path", VIEWS)
def test_a_view_is_taken_up_to_its_published_limit(path):
    build, most = VIEWS[path], published(path)

    assert refusal(check_view, build(most)) is None
    assert refusal(check_view, build(most + 1)) == "invalid_arguments"


@pytest.mark.parametrize("path", KNOWN_TO_THE_SDK)
def test_the_sdk_draws_the_line_at_the_same_place(path):
    build = KNOWN_TO_THE_SDK[path]
    too_many = next(n for n in range(1, 4000) if refusal(check_message, "", [build(n)]))

    Block.parse(build(too_many - 1)).to_dict()
    with pytest.raises(SlackObjectFormationError):
        Block.parse(build(too_many)).to_dict()


@pytest.mark.parametrize(
    ("blocks", "code"),
    [
        ([], "no_text"),
        ({"type": "divider"}, "invalid_blocks_format"),
        ([{"type": "divider"}] * 51, "invalid_blocks"),
        ([{"type": "bogus"}], "invalid_blocks"),
        ([{"type": "section", "text": plain(0)}], "invalid_blocks"),
        ([{"type": "divider", "block_id": "same"}] * 2, "invalid_blocks"),
        ([actions(button(action_id="same"), button(action_id="same"))], "invalid_blocks"),
        ([actions(button(style="default"))], "invalid_blocks"),
        ([{"type": "section", "text": plain(3000)}] * 4, "msg_blocks_too_long"),
    ],
)
def test_what_the_sdk_overlooks_is_refused_too(blocks, code):
    assert refusal(check_message, "", blocks) == code


def test_long_text_can_be_posted_but_not_set_by_an_update():
    assert refusal(check_message, "x" * 4001) is None
    assert refusal(check_message, "x" * 4001, update=True) == "msg_too_long"


@pytest.mark.parametrize(
    ("text", "pinged"),
    [
        ({"type": "mrkdwn", "text": "<!channel> <@U1> <!subteam^S1>"}, {"channel", "U1", "S1"}),
        ({"type": "mrkdwn", "text": "&lt;!channel&gt; me@here.test"}, set()),
        ({"type": "mrkdwn", "text": "@here"}, {"here"}),
        ({"type": "mrkdwn", "text": "@here", "verbatim": True}, set()),
        ({"type": "plain_text", "text": "<!channel> @here"}, set()),
    ],
)
def test_who_is_pinged_depends_on_the_kind_of_text(text, pinged):
    assert markup.pings([{"type": "section", "text": text}]) == pinged
