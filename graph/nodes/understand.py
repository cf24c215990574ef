"""understand: what the message says, read in the light of the conversation that it is part of."""

from dataclasses import replace
from typing import Literal

from graph.devices import Mention
from graph.engines.base import EarlierProblem, Message, Reading
from graph.engines.local import asides
from graph.engines.local.cues import off_topic
from graph.products import same_kind
from graph.services import Chat, Judge
from graph.state import Contact, KnownCase, Link, State, known_case, text_of
from kb import replies

# People in a DM answer a question in the main window, and not always at once.
_ANSWER_SECONDS = 24 * 3600
# In a channel, a later remark is soon about something else.
_AFTERTHOUGHT_SECONDS = 600
# What comes sooner than this after a question was typed before the question was read.
_READING_SECONDS = 10
_FLOOD_SECONDS = 60
_CASES_TRIED = 3
_ABOUT_THE_CASE = ("status", "fixed", "history", "other_problem")

# In its thread; or at the top level, straight after it, after its question, or a while later.
_Nearness = Literal["thread", "burst", "answer", "afterthought"]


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
    reading = _with_benefit_of_doubt(reading, contact)
    if reading["same_as"] is not None:
        reading["same_as"] = state["recollection"]["cases"].index(earlier[reading["same_as"]])
    if case and reading["intent"] == "chatter" and _bears_on_the_case(contact):
        reading["intent"] = "fragment"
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
    answer = replace(message, answering=await _last_words(judge, contact, ongoing[0][0]))
    glance = _with_benefit_of_doubt(await judge.local.read(answer, []), contact)
    if glance["intent"] in ("fixed", "not_fixed"):  # a verdict is on the case that had a fix
        ongoing.sort(key=lambda each: each[0]["status"] != "advised")
    for case, nearness in ongoing:
        if await _carries_on(state, judge, case, nearness, glance):
            if case["status"] == "asking" and glance["intent"] not in _ABOUT_THE_CASE:
                answer = Message("\n".join([*(ln["text"] for ln in case["lines"]), message.text]))
            return case, "burst" if nearness == "burst" else "thread", answer
    return None, None, message


def _ongoing_cases(state: State, burst_seconds: float) -> list[tuple[KnownCase, _Nearness]]:
    """The cases that the message may be carrying on, the latest first."""
    contact, cases = state["contact"], state["recollection"]["cases"][::-1]
    if contact["lead"]["thread_ts"] != contact["lead"]["ts"]:
        return [(case, "thread") for case in cases if case["in_this_thread"]]
    here = [case for case in cases if case["in_this_channel"]]
    return [
        (case, nearness)
        for case in here
        if (nearness := _nearness(case, contact, burst_seconds, is_latest=case is here[0]))
    ][:_CASES_TRIED]


def _nearness(
    case: KnownCase, contact: Contact, burst_seconds: float, is_latest: bool
) -> _Nearness | None:
    """How a top-level message stands to a case in the same channel."""
    silence = case["silence_seconds"]
    if case["status"] == "closed":
        return None
    if contact["flooding"] and silence < max(burst_seconds, _FLOOD_SECONDS):
        return "burst"
    if case["status"] == "asking":
        if silence < min(burst_seconds, _READING_SECONDS):
            return "burst"
        return "answer" if silence < _ANSWER_SECONDS else None
    if silence < burst_seconds:
        return "burst"
    lingers = _ANSWER_SECONDS if contact["audience"] == "dm" else _AFTERTHOUGHT_SECONDS
    return "afterthought" if is_latest and silence < lingers else None


async def _carries_on(
    state: State, judge: Judge, case: KnownCase, nearness: _Nearness, glance: Reading
) -> bool:
    contact, intent = state["contact"], glance["intent"]
    text, complains = text_of(contact), intent in ("problem", "request")
    if case["device_id"] in Mention.within(text).rules_out(state["recollection"]["devices"]):
        # "It's the Dell" puts a case's device right; a complaint about the Dell is another case.
        return case["status"] == "asking" or not (complains or nearness == "afterthought")
    if intent == "other_problem" and not contact["taken_by"]:
        answers = nearness == "thread" and case["status"] == "asking"
        return answers or (case["reports"] > 1 and same_kind(glance["product"], case["product"]))
    if nearness == "afterthought" and not _is_afterthought(contact, case, glance):
        return False
    if contact["taken_by"] or contact["flooding"]:
        return True
    if nearness == "thread" and (case["status"] == "asking" or not complains):
        return True
    if intent == "status":
        return False  # which ticket it asks about is for classify to say
    if case["status"] == "asking" and intent == "chatter":
        return _bears_on_the_case(contact) or not off_topic(text)
    return await judge.local.adds_detail(text, glance, _as_problem(case))


def _is_afterthought(contact: Contact, case: KnownCase, glance: Reading) -> bool:
    """After the burst, only an answer or a detail belongs. To state the problem is a report."""
    text = text_of(contact)
    if glance["hold"] or not same_kind(glance["product"], case["product"]):
        return False
    match glance["intent"]:
        case "fixed" | "not_fixed":
            return case["status"] == "advised"
        case "problem":
            return asides.tells_circumstance(text)
        case "fragment":
            return asides.refers_back(text) or asides.vents(text)
        case "chatter" if contact["audience"] == "dm":
            return not asides.is_pleasantry(text)
        case "chatter":
            return asides.tells_circumstance(text) or asides.vents(text)
        case _:
            return False


def _bears_on_the_case(contact: Contact) -> bool:
    """Whether words that would be small talk alone add to the conversation that they are in."""
    text = text_of(contact)
    if asides.is_pleasantry(text):
        return False
    return contact["audience"] == "dm" or asides.refers_back(text) or asides.vents(text)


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


def _with_benefit_of_doubt(reading: Reading, contact: Contact) -> Reading:
    """Nobody writes to support to remark on their keyboard, so a close call is a complaint."""
    text, close_call = text_of(contact), reading["intent"] == "chatter" and reading["doubtful"]
    if close_call and contact["addressed"] and not (off_topic(text) or asides.is_pleasantry(text)):
        return {**reading, "intent": "problem", "doubtful": False}
    return reading


def _with_what_is_certain(reading: Reading, contact: Contact, has_files: bool) -> Reading:
    if intent := contact["stated_intent"]:
        return {**reading, "intent": intent, "vague": False, "doubtful": False}
    wordless = not any(character.isalnum() for character in text_of(contact))
    if has_files and (
        reading["intent"] == "fragment" or (wordless and reading["engine"] == "local")
    ):
        return {**reading, "intent": "problem", "vague": True, "category": "unknown"}
    return reading
