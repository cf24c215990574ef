"""understand: what the message says, read in the light of the conversation that it is part of."""

from dataclasses import replace

from graph.devices import Mention
from graph.engines.base import EarlierProblem, Message, Reading
from graph.products import same_kind
from graph.services import Chat, Judge
from graph.state import Contact, KnownCase, Link, State, known_case, text_of
from kb import replies

# People in a DM answer a question in the main window, and not always at once.
_ANSWER_SECONDS = 24 * 3600
_ABOUT_THE_CASE = ("status", "fixed", "history", "other_problem")


async def understand(state: State, judge: Judge, chat: Chat | None = None) -> State:
    contact = state["contact"]
    case, link, message = await _conversation(state, judge)
    files = [file for said in contact["messages"] for file in said["files"]]
    # A flood must not cost a model call a message, nor a button one at all.
    uses_model = not contact["flooding"] and contact["stated_intent"] in (None, "problem")
    engine = judge.engine if uses_model else judge.local
    if files and chat and engine is not judge.local:
        message = replace(message, images=await chat.images(files))
    earlier = _earlier_cases(state, message.text, case)
    reading = await engine.read(message, [_as_problem(each) for each in earlier])
    if reading["same_as"] is not None:
        reading["same_as"] = state["recollection"]["cases"].index(earlier[reading["same_as"]])
    return {
        "reading": _with_what_is_certain(reading, contact, has_files=bool(files)),
        "conversation": (case["id"], link) if case and link else None,
    }


async def _conversation(
    state: State, judge: Judge
) -> tuple[KnownCase | None, Link | None, Message]:
    """The case that the message carries on, if any, and the message as an engine should see it."""
    contact = state["contact"]
    message = Message(text_of(contact), contact["product"])
    if stated := known_case(state, contact["case_id"]):
        return stated, "thread", message
    ongoing = _ongoing_cases(state, judge.burst_seconds)
    if not ongoing:
        return None, None, message
    message = replace(message, answering=await _last_words(judge, contact, ongoing[0]))
    glance = await judge.local.read(message, [])
    for case in ongoing:
        if await _carries_on(state, judge, case, glance):
            if case["status"] == "asking" and glance["intent"] not in _ABOUT_THE_CASE:
                asked = [line["text"] for line in case["lines"]]
                message = Message("\n".join([*asked, message.text]))
            return case, _link(case, contact, judge.burst_seconds), message
    return None, None, replace(message, answering=None)


def _ongoing_cases(state: State, burst_seconds: float) -> list[KnownCase]:
    """The cases that the message may be carrying on, the latest first."""
    contact, cases = state["contact"], state["recollection"]["cases"][::-1]
    lead = contact["lead"]
    if lead["thread_ts"] != lead["ts"]:
        return [case for case in cases if case["in_this_thread"]]
    window = {"asking": max(burst_seconds, _ANSWER_SECONDS), "closed": 0}
    usual = max(burst_seconds, 60) if contact["flooding"] else burst_seconds
    return [
        case
        for case in cases
        if case["in_this_channel"] and case["silence_seconds"] < window.get(case["status"], usual)
    ][:3]


async def _carries_on(state: State, judge: Judge, case: KnownCase, glance: Reading) -> bool:
    contact = state["contact"]
    text = text_of(contact)
    if case["device_id"] in Mention.within(text).rules_out(state["recollection"]["devices"]):
        # "It's the Dell" puts a case's device right; a complaint about the Dell is another case.
        return glance["intent"] not in ("problem", "request") or case["status"] == "asking"
    if contact["taken_by"] or contact["flooding"]:
        return True
    if case["in_this_thread"] and case["status"] == "asking":
        return True
    if glance["intent"] == "other_problem":
        return case["reports"] > 1 and same_kind(glance["product"], case["product"])
    if not case["in_this_thread"] and glance["intent"] == "status":
        return False  # which ticket it asks about is for classify to say
    if case["status"] == "asking" and glance["intent"] == "chatter":
        return False
    return await judge.local.adds_detail(text, glance, _as_problem(case))


def _link(case: KnownCase, contact: Contact, burst_seconds: float) -> Link:
    in_burst = case["silence_seconds"] < burst_seconds or contact["flooding"]
    return "burst" if in_burst and not case["in_this_thread"] else "thread"


async def _last_words(judge: Judge, contact: Contact, case: KnownCase) -> str | None:
    if not case["in_this_thread"] and contact["audience"] != "dm":
        return None
    thread_ts = contact["lead"]["thread_ts"] if case["in_this_thread"] else None
    async with judge.db.connection() as conn:
        last = await replies.latest(conn, contact["user_id"], contact["channel"], thread_ts)
    # The bare wording, since what it quoted may no longer be for this audience.
    return f"{last.bare_text or last.text} {last.afterword or ''}".strip() if last else None


def _earlier_cases(state: State, text: str, ongoing: KnownCase | None) -> list[KnownCase]:
    """Those that it might be a return of. A question that is still open is not yet a problem."""
    if ongoing and ongoing["status"] != "asking":
        return []
    other_devices = Mention.within(text).rules_out(state["recollection"]["devices"])
    return [
        case
        for case in state["recollection"]["cases"]
        if case["account"] and case["status"] != "asking" and case["device_id"] not in other_devices
    ]


def _as_problem(case: KnownCase) -> EarlierProblem:
    category = "unknown" if case["status"] == "asking" else case["category"]
    return EarlierProblem(case["account"], case["product"], category, case["quotable"])


def _with_what_is_certain(reading: Reading, contact: Contact, has_files: bool) -> Reading:
    if intent := contact["stated_intent"]:
        return {**reading, "intent": intent, "vague": False, "doubtful": False}
    wordless = not any(character.isalnum() for character in text_of(contact))
    if has_files and (
        reading["intent"] == "fragment" or (wordless and reading["engine"] == "local")
    ):
        return {**reading, "intent": "problem", "vague": True, "category": "unknown"}
    return reading
