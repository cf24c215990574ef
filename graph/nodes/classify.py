"""classify: which case, device and ticket the message is about, and how much it presses."""

from datetime import timedelta

from graph.devices import Mention
from graph.engines.base import Priority, Reading
from graph.frustration import FRUSTRATED
from graph.nodes.recall import known_ticket, references_in
from graph.policy import is_complaint
from graph.priorities import highest
from graph.products import same_kind
from graph.services import Judge
from graph.state import KnownCase, KnownDevice, Link, State, Subject, known_case, text_of
from kb import cases, dossiers, replies
from kb.dossiers import Dossier
from kb.inbox import time_of


async def classify(state: State, judge: Judge) -> State:
    contact = state["contact"]
    case, link, question_case = _case_and_link(state)
    others = await _others_case(state, judge, case, link)
    reading = _in_context(state, case, others)
    asks_for_news = reading["intent"] == "status"
    if others:
        case = None if asks_for_news else _own_ticket_like(state, others)
        link = "memory" if case else None
    devices = _devices(state, reading, case or question_case, link)
    if len(devices) > 1 and link == "memory":  # no return until we know which device it is
        case, link, question_case = question_case, "thread" if question_case else None, None
    frustration = max(reading["frustration"], state["recollection"]["frustration"])
    asks_after = others.ticket if others and asks_for_news else None
    subject = Subject(
        case_id=case["id"] if case else None,
        link=link,
        question_case_id=question_case["id"] if question_case else None,
        device_id=devices[0]["id"] if len(devices) == 1 else None,
        which_device=[device["name"] for device in devices] if len(devices) > 1 else [],
        like_case_id=others.case.id if others and not asks_after else None,
        colleagues_ticket=known_ticket(asks_after) if asks_after else None,
        greeted=(contact["addressed"] or link == "thread") and await _spoke_just_now(state, judge),
        priority=_priority(reading, frustration),
        frustration=frustration,
    )
    return {"reading": reading, "subject": subject}


def _case_and_link(state: State) -> tuple[KnownCase | None, Link | None, KnownCase | None]:
    """The third is an open question that the answer shows to be about an earlier case."""
    recalled = _recalled_case(state)
    if state["conversation"] is None:
        return recalled, "memory" if recalled else None, None
    case_id, link = state["conversation"]
    case = known_case(state, case_id)
    if case and case["status"] == "asking" and recalled and is_complaint(state["reading"]):
        return recalled, "memory", case
    return case, link, None


def _recalled_case(state: State) -> KnownCase | None:
    reading, known = state["reading"], state["recollection"]["cases"]
    references = references_in(text_of(state["contact"]))
    named = [case for case in known if case["ticket"] and case["ticket"]["reference"] in references]
    same = known[reading["same_as"]] if reading["same_as"] is not None else None
    if reading["intent"] == "status":
        if references:
            return named[-1] if named else None
        return _asked_after(known, reading, same)
    if reading["intent"] in ("fixed", "not_fixed") and not named:
        advised = [
            case for case in known if case["status"] == "advised" and case["in_this_channel"]
        ]
        if not reading["product"] and advised:
            return advised[-1]
    # Asking for a second charger is not the first request coming back, nor is "same here".
    is_new = reading["intent"] in ("request", "same_here") and not reading["recurring"]
    if is_new or not (is_complaint(reading) or reading["intent"] == "fixed"):
        return None
    if reading["wants_person"] and reading["vague"] and not (reading["recurring"] or named):
        return same if same and same["status"] != "closed" else None
    return named[-1] if named else same


def _asked_after(
    known: list[KnownCase], reading: Reading, same: KnownCase | None
) -> KnownCase | None:
    """News is wanted of an open ticket, if there is one that fits."""
    fitting = [case for case in known if same_kind(reading["product"], case["product"])]
    still_open = [case for case in fitting if case["status"] == "ticketed"]
    if same in still_open or not still_open:
        return same or (fitting[-1] if fitting else None)
    return still_open[-1]


async def _others_case(
    state: State, judge: Judge, own: KnownCase | None, link: Link | None
) -> Dossier | None:
    """Another customer's case, raised in this channel, that the message joins or asks about."""
    contact, reading = state["contact"], state["reading"]
    lead = contact["lead"]
    in_thread, asks = lead["thread_ts"] != lead["ts"], reading["intent"] == "status"
    joins = reading["intent"] in ("same_here", "not_fixed") or reading["vague"]
    references = references_in(text_of(contact))
    if link in ("thread", "burst") and not references:
        return None
    async with judge.db.connection() as conn:
        if in_thread and (asks or joins) and not references:
            case_ids = (await cases.in_thread(conn, contact["channel"], lead["thread_ts"]))[:1]
        elif asks and (own is None or (own["status"] == "closed" and not references)):
            case_ids = await cases.ticketed_in(conn, contact["channel"], references)
        else:
            return None
        found = await dossiers.get_many(conn, case_ids)
    fitting = [
        dossier
        for dossier in found
        if dossier.user_id != contact["user_id"]
        and same_kind(reading["product"], dossier.case.product)
        and (dossier.ticket or not asks)
        # A bare "any news?" from someone with a case of their own is about that one.
        and (own is None or in_thread or reading["product"] not in (None, own["product"]))
    ]
    return fitting[-1] if fitting else None


def _own_ticket_like(state: State, others: Dossier) -> KnownCase | None:
    """Someone who says "same here" in two threads about one outage needs one ticket."""
    fault = (others.case.product, others.case.category)
    alike = [
        case
        for case in state["recollection"]["cases"]
        if case["status"] == "ticketed" and (case["product"], case["category"]) == fault
    ]
    return alike[-1] if alike else None


def _in_context(state: State, case: KnownCase | None, others: Dossier | None) -> Reading:
    """Words such as "same here" and "still broken" mean little without a case to lean on."""
    reading, contact = state["reading"], state["contact"]
    intent = reading["intent"]
    if others and intent != "status":
        like = others.case
        vague = like.status == "asking"
        return {
            **reading,
            "intent": "problem",
            "product": like.product,
            "category": like.category,
            "vague": vague,
        }
    if case and case["status"] == "asking" and intent not in ("status", "fixed", "history"):
        states_fault = intent in ("problem", "request") and not reading["vague"]
        return reading if states_fault else {**reading, "intent": "problem", "vague": True}
    if case is None and intent in ("same_here", "not_fixed", "other_problem"):
        if intent == "not_fixed" or reading["product"] or contact["addressed"]:
            return {**reading, "intent": "problem", "vague": reading["category"] == "unknown"}
        return {**reading, "intent": "chatter", "doubtful": True}
    return reading


def _devices(
    state: State, reading: Reading, case: KnownCase | None, link: Link | None
) -> list[KnownDevice]:
    """The customer's devices that it may be about."""
    owned = state["recollection"]["devices"]
    kind = reading["product"] or (case["product"] if case and link != "memory" else None)
    mention = Mention(text_of(state["contact"]), kind, reading["model"], reading["serial"])
    candidates = mention.candidates(owned)
    # "The flicker is back" names its device well enough; "the laptop is acting up" does not.
    settled = link != "memory" or (reading["recurring"] and not reading["vague"])
    if case and case["status"] != "asking" and (settled or len(candidates) < 2):
        return [device for device in owned if device["id"] == case["device_id"]] or candidates[:1]
    can_wait = reading["intent"] in ("problem", "not_fixed") and not reading["hold"]
    return candidates if can_wait or len(candidates) < 2 else []


async def _spoke_just_now(state: State, judge: Judge) -> bool:
    contact = state["contact"]
    async with judge.db.connection() as conn:
        last = await replies.latest(conn, contact["user_id"], contact["channel"])
    burst = timedelta(seconds=judge.burst_seconds)
    return last is not None and abs(time_of(contact["lead"]["ts"]) - last.at) < burst


def _priority(reading: Reading, frustration: int) -> Priority:
    if reading["hold"] == "safety":
        return "urgent"
    pressing = reading["hold"] or frustration >= FRUSTRATED
    return highest(reading["priority"], "high") if pressing else reading["priority"]
