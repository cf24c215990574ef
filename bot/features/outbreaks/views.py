"""An outbreak's alert, and the dialogs to update it, resolve it or declare an outage."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum

from bot.slack import blocks
from bot.slack.blocks import Block, Message
from bot.slack.client import Identity
from bot.slack.markup import fit, label, link, mention, quote, snippet, when
from graph.desk.outbreaks.handling import Reach
from kb.desk.outbreaks import Member, Outbreak
from kb.text import counted, excerpt

# These keep the alert under the size at which Slack refuses a message.
_LINES, _REFERENCES = 10, 300
_OPTIONS_A_GROUP = 10
_MOST_TICKED = 500
_NO_OTHERS = "Each customer reads this in their own thread, so name no customer and no ticket."
_WHO_HEARS = (
    "Everyone who is affected by then hears this, with or without a ticket. "
    "A legal or safety case hears it only if you tick it."
)
_STATES = {
    "open": "Possible outbreak",
    "resolved": "Outbreak resolved",
    "dismissed": "Not an outbreak",
}
_OUTAGE_STATES = {"open": "Known outage", "resolved": "Outage over"}


class Action(StrEnum):
    UPDATE = "outbreak_update"
    EXTEND = "outbreak_extend"
    RESOLVE = "outbreak_resolve"
    DECLARE = "outage_declare"
    DISMISS = "outbreak_dismiss"


def alert(
    outbreak: Outbreak, members: Sequence[Member], identity: Identity, supervisors: Sequence[str]
) -> Message:
    customers = counted(len({member.user_id for member in members}), "customer")
    states = _OUTAGE_STATES if outbreak.outage else _STATES
    headline = f"{states[outbreak.status]}: {_fault(outbreak, members)}"
    summary = (
        f"{customers} reported it, the first on {when(members[0].at)}."
        if members
        else "Nobody has reported it."
    )
    notified = [mention(each) for each in supervisors if outbreak.status == "open"]
    lines = [_line(member, identity) for member in members[:_LINES]]
    return Message(
        " ".join([f"{headline}, from {customers}.", *notified]),
        [
            blocks.section(f"*{headline}*\n{' '.join([summary, *notified])}"),
            *(blocks.sections("\n".join(lines)) if lines else []),
            *_the_rest(members[_LINES:]),
            *_progress(outbreak, members),
        ],
    )


def update_dialog(outbreak: Outbreak, members: Sequence[Member]) -> Block:
    threads = counted(_threads(members), "thread")
    return blocks.form(
        "Update the customers",
        [
            blocks.section(
                f"*{label(_fault(outbreak, members))}*\nThis goes once to each of {threads}."
            ),
            blocks.form_field("words", "What to tell them", blocks.text_box(), _NO_OTHERS),
        ],
        "Approve and send",
        Action.UPDATE,
        [outbreak.id, outbreak.update_number, Reach.of(members)],
    )


def outage_dialog(outbreak_id: int | None) -> Block:
    example = "As a customer would say it, naming one service: “The VPN won't connect”."
    readers = "Anyone who reports it reads both, outsiders too, so name no customer and no ticket."
    fields = [
        blocks.form_field("what", "What is down", blocks.text_box(multiline=False), example),
        blocks.form_field("words", "What to tell them", blocks.text_box(), readers),
    ]
    return blocks.form("Declare an outage", fields, "Declare", Action.DECLARE, outbreak_id)


def resolve_dialog(outbreak: Outbreak, members: Sequence[Member]) -> Block:
    ticketed = [member for member in members if member.is_open][:_MOST_TICKED]
    groups = [
        ticketed[start : start + _OPTIONS_A_GROUP]
        for start in range(0, len(ticketed), _OPTIONS_A_GROUP)
    ]
    return blocks.form(
        "End the outage" if outbreak.outage else "Resolve the outbreak",
        [
            blocks.form_field("words", "What fixed it", blocks.text_box(), _NO_OTHERS),
            *(_tickets_field(number, group) for number, group in enumerate(groups)),
            blocks.context(_WHO_HEARS),
        ],
        "Close ticked tickets" if groups else "Resolve",
        Action.RESOLVE,
        [outbreak.id, [_field_name(number) for number in range(len(groups))]],
    )


def _tickets_field(number: int, group: Sequence[Member]) -> Block:
    """A legal or safety case is closed only by someone who ticks it on purpose."""
    options = [blocks.option(_option_label(member), member.ticket_id) for member in group]
    ticked = [option for option, member in zip(options, group, strict=True) if not member.hold]
    boxes = {"type": "checkboxes", "options": options}
    boxes |= {"initial_options": ticked} if ticked else {}
    title = f"Tickets to close, from number {number * _OPTIONS_A_GROUP + 1}"
    return blocks.form_field(
        _field_name(number), title if number else "Tickets to close", boxes, optional=True
    )


def _field_name(number: int) -> str:
    return f"tickets_{number}"


def _option_label(member: Member) -> str:
    held = f" ({member.hold})" if member.hold else ""
    return f"{member.reference}{held} · {excerpt(member.words, 50)}"


def _fault(outbreak: Outbreak, members: Sequence[Member]) -> str:
    if outbreak.outage:
        return snippet(outbreak.outage, 120)
    fault = _commonest(member.symptom for member in members) or members[0].category
    product = _commonest(member.product for member in members)
    return snippet(" · ".join(filter(None, [product, fault.replace("_", " ")])), 120)


def _line(member: Member, identity: Identity) -> str:
    name = _name(member)
    if url := identity.link_for_staff(member.channel, member.thread_ts):
        name = link(url, name)
    state = "" if member.affected else " (closed)"
    return f"• {name}{state} {mention(member.user_id)}: {snippet(member.words, 100)}"


def _name(member: Member) -> str:
    return fit(member.reference, 30) if member.reference else "No ticket"


def _the_rest(members: Sequence[Member]) -> list[Block]:
    names = [
        snippet(_name(member)) if member.reference else mention(member.user_id)
        for member in members[:_REFERENCES]
    ]
    if unnamed := len(members) - len(names):
        names.append(counted(unnamed, "more case"))
    rows = [", ".join(names[start : start + 20]) for start in range(0, len(names), 20)]
    return blocks.sections("Also: " + "\n".join(rows)) if rows else []


def _progress(outbreak: Outbreak, members: Sequence[Member]) -> list[Block]:
    shown = []
    if outbreak.update_text and outbreak.update_by:
        sent = f"{mention(outbreak.update_by)} sent an update:"
        shown.append(blocks.section(f"{sent}\n{quote(outbreak.update_text, 600)}"))
    if outbreak.ended_by:
        still_open = counted(sum(member.is_open for member in members), "ticket")
        ending = f"{label(outbreak.status)} by {mention(outbreak.ended_by)}. {still_open} open."
        return [*shown, blocks.context(ending)]
    return [*shown, blocks.actions(*_buttons(outbreak, members))]


def _buttons(outbreak: Outbreak, members: Sequence[Member]) -> Iterable[Block]:
    number = outbreak.update_number
    if number and (waiting := _threads(each for each in members if not each.has_update)):
        words = f"Send it to {counted(waiting, 'new thread')}"
        yield blocks.button(
            words, Action.EXTEND, [outbreak.id, number, Reach.of(members)], "primary"
        )
    yield blocks.button("Write an update", Action.UPDATE, outbreak.id)
    if outbreak.outage:
        yield blocks.button("End the outage", Action.RESOLVE, outbreak.id)
        return
    yield blocks.button("Make it a known outage", Action.DECLARE, outbreak.id)
    yield blocks.button("Resolve", Action.RESOLVE, outbreak.id)
    yield blocks.button("Not an outbreak", Action.DISMISS, outbreak.id)


def _threads(members: Iterable[Member]) -> int:
    return len({member.thread or member.case_id for member in members if member.affected})


def _commonest(values: Iterable[str | None]) -> str | None:
    return Counter(values).most_common(1)[0][0]
