"""What supervisors set in App Home: the roster, and each channel's mode."""

from collections.abc import Sequence
from enum import StrEnum

from bot.views import blocks
from bot.views.blocks import Block
from bot.views.text import label, mention, snippet
from kb.channels import Channel, Mode
from kb.roster import Member

_MODES: dict[Mode, str] = {
    "live": "The bot answers by itself.",
    "draft": "Each reply waits for a supervisor. Safety advice does not.",
    "paused": "The bot gives only safety advice. Complaints become tickets.",
}


class Action(StrEnum):
    EDIT_MEMBER = "roster_edit"
    REMOVE_MEMBER = "roster_remove"
    SET_MODE = "channel_mode"  # a prefix, since the buttons of one row need different ids


def member_row(user_id: str, member: Member | None, *, technician: bool) -> list[Block]:
    """A supervisor takes no tickets until put on the roster. A technician is always on it."""
    if member is None:
        add = blocks.button("Add to roster", Action.EDIT_MEMBER, user_id)
        return [blocks.section(f"{mention(user_id)} · Supervisor, not given tickets", add)]
    facts = [
        mention(user_id),
        *(["Senior"] if member.senior else []),
        "*Away*" if member.away else "Available",
        f"{member.open_tickets:,} open",
    ]
    takes = snippet(", ".join(map(label, member.categories)) or "Every category", 400)
    edit = blocks.button("Edit", Action.EDIT_MEMBER, user_id)
    remove = blocks.actions(blocks.button("Take off roster", Action.REMOVE_MEMBER, user_id))
    row = blocks.section(f"{' · '.join(facts)}\n{takes}", edit)
    return [row] if technician else [row, remove]


def member_dialog(member: Member, categories: Sequence[str]) -> Block:
    """Categories come back as their places in `categories`."""
    taken = [place for place, name in enumerate(categories) if name in member.categories]
    takes = blocks.several(dict(enumerate(map(label, categories))), taken)
    ticked = [name for name, on in (("senior", member.senior), ("away", member.away)) if on]
    status = blocks.several({"senior": "Senior", "away": "Away"}, ticked, "checkboxes")
    hint = "A problem that comes back goes to a senior. Nobody who is away is given tickets."
    fields = [
        blocks.section(mention(member.user_id)),
        blocks.form_field("status", "Status", status, hint, optional=True),
        blocks.form_field("categories", "Categories", takes, "None means all.", optional=True),
    ]
    return blocks.form("Roster", fields, "Save", Action.EDIT_MEMBER, member.user_id)


def channel_row(channel: Channel, mode: Mode) -> list[Block]:
    set_by = f" Set by {mention(channel.mode_set_by)}." if channel.mode_set_by else ""
    buttons = (
        blocks.button(
            label(each),
            f"{Action.SET_MODE}:{each}",
            [channel.id, each],
            "primary" if each == mode else None,
        )
        for each in _MODES
    )
    text = f"<#{channel.id}> is *{'in draft mode' if mode == 'draft' else mode}*"
    return [blocks.section(f"{text}\n{_MODES[mode]}{set_by}"), blocks.actions(*buttons)]
