"""What supervisors set in App Home: the roster, and each channel's mode."""

import re
from collections.abc import Sequence
from enum import StrEnum

from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Block
from bot.slack.markup import label, mention, snippet
from graph.desk.access import RefusedError, require_supervisor
from kb.cases import categories
from kb.desk import roster
from kb.desk.roster import Member
from kb.messaging import channels
from kb.messaging.channels import Channel, Mode

_MODES: dict[Mode, str] = {
    "live": "The bot answers by itself.",
    "draft": "Each reply waits for a supervisor. Safety advice does not.",
    "paused": "The bot gives only safety advice. Complaints become tickets.",
}


class Action(StrEnum):
    EDIT_MEMBER = "roster_edit"
    REMOVE_MEMBER = "roster_remove"
    SET_MODE = "channel_mode"  # a prefix, since the buttons of one row need different ids


def register(app: Registry) -> None:
    app.dialog(Action.EDIT_MEMBER, _ask_about_member, _save_member, require_supervisor)
    app.click(Action.REMOVE_MEMBER, _remove_member, require_supervisor)
    app.click(re.compile(f"^{Action.SET_MODE}:"), _set_mode, require_supervisor)


def _member_in_question(interaction: Interaction) -> str:
    user_id: str = interaction.value
    if not interaction.bot.team.is_staff(user_id):
        raise RefusedError("They are no longer on the team. Nothing has changed.")
    return user_id


async def _ask_about_member(click: Interaction) -> None:
    user_id = _member_in_question(click)
    async with click.bot.db.connection() as conn:
        [member] = await roster.members(conn, [user_id], [])
        names = await categories.names(conn)
    await click.open(member_dialog(member, names))


async def _save_member(form: Interaction) -> None:
    user_id, status = _member_in_question(form), form.field("status")
    async with form.bot.db.connection() as conn:
        names = await categories.names(conn)
        takes = [names[place] for place in form.field("categories")]
        await roster.save(conn, user_id, takes, senior="senior" in status, away="away" in status)


async def _remove_member(click: Interaction) -> None:
    user_id = _member_in_question(click)
    async with click.bot.db.connection() as conn:
        await roster.remove(conn, user_id)


async def _set_mode(click: Interaction) -> None:
    channel, mode = click.value
    async with click.bot.db.connection() as conn:
        await channels.set_mode(conn, channel, mode, click.user)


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
