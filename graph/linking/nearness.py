"""The cases that a message may be carrying on, by place and time alone."""

from typing import Literal

from graph.linking.evidence import Evidence
from graph.state import Contact, KnownCase, Recollection

# People in a DM answer a question in the main window, and not always at once.
_ANSWER_SECONDS = 24 * 3600
# In a channel, a later remark is soon about something else.
_AFTERTHOUGHT_SECONDS = 600
# What comes sooner than this after a question was typed before the question was read.
_READING_SECONDS = 10
_FLOOD_SECONDS = 60
_CASES_TRIED = 4
# In its thread; or at the top level, straight after it, after its question, while its ticket waits
# for them, a while later, or in a DM where its ticket has just been closed.
Nearness = Literal["thread", "burst", "answer", "awaited", "afterthought", "parting"]


def nearby(
    contact: Contact, recollection: Recollection, burst_seconds: float
) -> list[tuple[KnownCase, Nearness]]:
    """The latest first."""
    cases = recollection.cases[::-1]
    if stated := recollection.case(contact.case_id):
        return [(stated, "thread")]
    if contact.by_staff:
        return []
    if contact.in_thread:
        return [(case, "thread") for case in cases if case.in_this_thread]
    near: list[tuple[KnownCase, Nearness]] = [
        (case, nearness)
        for case in cases
        if case.in_this_channel and (nearness := _nearness(case, contact, burst_seconds))
    ]
    if all(nearness in ("afterthought", "parting") for _, nearness in near):
        near[:0] = [(case, "awaited") for case in cases if case.awaits_them_here]
    return near[:_CASES_TRIED]


def language_so_far(contact: Contact, recollection: Recollection, burst_seconds: float) -> str:
    near = nearby(contact, recollection, burst_seconds)
    return near[0][0].language if near and not contact.stated_intent else "en"


def _nearness(case: KnownCase, contact: Contact, burst_seconds: float) -> Nearness | None:
    silence = case.silence_seconds
    if case.status == "closed":
        is_just_over = case.disclosed.ticket and case.idle_seconds < _ANSWER_SECONDS
        return "parting" if is_just_over and contact.audience == "dm" else None
    if contact.flooding and silence < max(burst_seconds, _FLOOD_SECONDS):
        return "burst"
    if case.status == "asking":
        if silence < min(burst_seconds, _READING_SECONDS):
            return "burst"
        return "answer" if silence < _ANSWER_SECONDS else None
    if silence < burst_seconds:
        return "burst"
    lingers = _ANSWER_SECONDS if contact.audience == "dm" else _AFTERTHOUGHT_SECONDS
    return "afterthought" if silence < lingers else None


def preceding(facts: Evidence) -> KnownCase | None:
    """What this thread or DM has been about."""
    near = nearby(facts.contact, facts.recollection, facts.burst_seconds)
    is_a_conversation = facts.contact.in_thread or facts.contact.audience == "dm"
    return near[0][0] if near and is_a_conversation else None
