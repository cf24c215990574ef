"""Read: the one step that understands language. It weighs the words, and chooses no case."""

from dataclasses import replace

from graph.engines.reading import EarlierProblem, Message, Reading
from graph.language.asks import ailing_in, marked_as_separate
from graph.language.attempts import sends_some_to_the_desk, tried_in
from graph.language.catalogue import phrase
from graph.language.cues import praises
from graph.language.first_steps import first_steps
from graph.language.incidents import (
    Incident,
    denies_an_incident,
    incident_in,
    may_tell_of_an_incident,
)
from graph.language.mishaps import mishap_in
from graph.language.open_tickets import asks_what_is_open
from graph.language.pointers import outside_references, pointer_in
from graph.language.references import references_in
from graph.linking.earlier import may_return_to
from graph.linking.nearness import language_so_far, nearby
from graph.reply_language import replying_in
from graph.services import Chat, Judge
from graph.state import Ask, Consultation, Contact, KnownCase, Recollection, State, Understanding
from graph.turn.consulting import consult
from graph.turn.splitting import asks_in
from kb.desk import urgent_topics
from kb.desk.urgent_topics import Topic

_READ_CHARACTERS = 4000
_MORE_THAN_SMALL_TALK = 15  # words


async def read(state: State, judge: Judge, chat: Chat | None = None) -> State:
    recollection, asks = state["recollection"], []
    parts = await asks_in(state["contact"], judge.local)
    for contact, consultation in await consult(judge, chat, state["contact"], parts, recollection):
        understanding = await _understand(judge, contact, recollection, consultation)
        asks.append(Ask(contact=contact, recollection=recollection, understanding=understanding))
    return {"asks": asks}


async def _understand(
    judge: Judge, contact: Contact, recollection: Recollection, consultation: Consultation | None
) -> Understanding:
    near = [case for case, _ in nearby(contact, recollection, judge.burst_seconds)]
    last = recollection.last_words if near else None
    # An answer to our question is read together with the words that it follows.
    question = next((case for case in near if case.status == "asking"), None)
    so_far = [line.text for line in question.disclosed.lines] if question else []
    whole = "\n".join([*so_far, contact.text])[-_READ_CHARACTERS:] if so_far else contact.text
    pointer = pointer_in(contact.text, contact.lead.at.date())
    earlier = may_return_to(contact.text, pointer, recollection)
    problems = [_as_problem(case) for case in earlier]

    last_words, after_fix = (last.text, last.gave_a_fix) if last else (None, False)
    language = language_so_far(contact, recollection, judge.burst_seconds)
    message = Message(contact.text, contact.product, last_words, after_fix, language)
    reading = await judge.local.read(message, problems)
    if consultation:
        places = {case.id: place for place, case in enumerate(earlier)}
        reading = consultation.view.improve(reading, places)
    if not (near and _only_arranges(reading)):
        reading = _with_benefit_of_doubt(reading, contact)
    if near and all(case.status == "closed" and not case.disclosed.reference for case in near):
        reading = _as_a_question(reading)
    reply, as_answer = reading.as_reply or reading, {}
    if question and reading.language == "en" and not _is_enough(reply):
        joined = await judge.local.read(Message(whole), problems)
        as_answer[question.id] = _with_benefit_of_doubt(joined, contact)
    same_as = next(iter(as_answer.values()), reading).same_as
    # Almost any fault sounds like a failed fix, so a stated one is compared as it reads alone.
    detail = reading if reading.intent == "problem" and not reading.vague else reply
    adds_to = [
        c.id for c in near if await judge.local.adds_detail(contact.text, detail, _as_problem(c))
    ]
    opening = contact.text[:_READ_CHARACTERS]
    with replying_in(reading.language):
        urgent = await urgent_topic(judge, contact, reading, last.all_in_its_case if last else "")
    return Understanding(
        reading,
        returns_to=None if same_as is None else earlier[same_as].id,
        adds_to=frozenset(adds_to),
        as_answer=as_answer,
        pointer=pointer,
        references=[*references_in(opening), *outside_references(opening)],
        tried=tried_in(whole),
        ailing=ailing_in(opening),
        asks_what_is_open=asks_what_is_open(reading.translation or contact.text),
        is_separate=marked_as_separate(opening),
        mishap=mishap_in(reading.translation or contact.text, reading.concerns),
        urgent=urgent,
        was_thought_over=reply.is_complaint and last is not None and last.kind == "glad",
        was_misread=_puts_us_right(contact, reading) and last is not None and last.kind == "ticket",
        fix_may_need_us=bool(last and last.passage and sends_some_to_the_desk(last.passage)),
        was_asked=bool(last_words and last_words.endswith("?")),
        said_before=last.kinds if last else (),
        consultation=consultation,
    )


def _credible_incident(reading: Reading, contact: Contact) -> Incident | None:
    """A model's word stands wherever we cannot read all that it saw."""
    if reading.incident is None or reading.language != "en" or contact.files:
        return reading.incident
    return reading.incident if may_tell_of_an_incident(contact.text[:_READ_CHARACTERS]) else None


def _puts_us_right(contact: Contact, reading: Reading) -> bool:
    """A victim may deny a scam, so the denial must come with word that nothing is needed."""
    is_no_incident = denies_an_incident(contact.text) and "stands_down" in reading.manner
    return "misread" in reading.concerns or is_no_incident


def _is_enough(reply: Reading) -> bool:
    """A model has seen the question, and any photo. The local engine needs the earlier words."""
    return reply.hold is not None or (reply.by_model and reply.is_complaint and not reply.vague)


async def urgent_topic(
    judge: Judge, contact: Contact, reading: Reading, already_said: str = ""
) -> Topic | None:
    """The desk's own come first, so that they can replace our advice."""
    if contact.any_urgent_topics:
        async with judge.db.connection() as conn:
            if topic := await urgent_topics.raised_in(conn, contact.text):
                return topic
    incident = incident_in(contact.text)
    if incident is None and "tells_of_a_leak" in reading.manner:
        return Topic("data_leak", phrase("leak-advice"))
    incident = incident or _credible_incident(reading, contact)
    return Topic(incident, first_steps(incident, contact.text, already_said)) if incident else None


def _as_problem(case: KnownCase) -> EarlierProblem:
    category = "unknown" if case.status == "asking" else case.category
    return EarlierProblem(case.account, case.product, category)


def _only_arranges(reading: Reading) -> bool:
    return reading.manner >= {"adds_detail", "follows_up"} and "asks" not in reading.manner


def _as_a_question(reading: Reading) -> Reading:
    """Whatever is asked where we have just helped is asked of us."""
    if reading.intent not in ("chatter", "fragment") or "asks" not in reading.manner:
        return reading
    return replace(reading, intent="question", priority="low", as_reply=None)


def _with_benefit_of_doubt(reading: Reading, contact: Contact) -> Reading:
    """Nobody writes to support to remark on their keyboard, so a close call is a complaint."""
    if reading.intent == "chatter" and "thanks_staff" in reading.concerns:
        return reading
    if reading.as_reply and not reading.as_reply.verdict:
        reading = replace(reading, as_reply=_with_benefit_of_doubt(reading.as_reply, contact))
    asks_of_a_job = contact.addressed and reading.manner >= {"asks", "about_the_work"}
    if asks_of_a_job and reading.intent in ("chatter", "fragment"):
        return replace(reading, intent="question", priority="low")
    is_of_their_device = contact.addressed and reading.product and "possessive" in reading.manner
    is_no_praise = is_of_their_device and not praises(contact.text)
    is_told_at_length = len(contact.text.split()) >= _MORE_THAN_SMALL_TALK and not praises(
        contact.text
    )
    has_business = "has_business" in reading.manner or is_told_at_length
    is_unplaced = reading.intent == "chatter" or (
        reading.intent == "fragment" and is_told_at_length
    )
    if contact.addressed and is_unplaced and has_business:
        return replace(reading, intent="problem", doubtful=True)
    close_call = reading.intent == "chatter" and (reading.doubtful or is_no_praise)
    is_their_own = reading.product and "possessive" in reading.manner
    is_grave = reading.priority == "high" or (is_told_at_length and "unchanged" in reading.manner)
    matters = "has_business" in reading.manner and (is_their_own or (reading.doubtful and is_grave))
    if reading.intent == "chatter" and matters and not _is_no_trouble(reading, contact):
        return replace(reading, intent="problem", doubtful=True)
    is_for_us = contact.addressed or (reading.product and ailing_in(contact.text))
    if close_call and is_for_us and not reading.manner & {"off_topic", "pleasantry"}:
        return replace(reading, intent="problem")
    return reading


def _is_no_trouble(reading: Reading, contact: Contact) -> bool:
    return bool(reading.manner & {"all_well", "sounds_cured", "off_topic"}) or praises(contact.text)
