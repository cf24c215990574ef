"""Read: the one step that understands language. It weighs the words, and chooses no case."""

from dataclasses import replace

from graph.engines.reading import EarlierProblem, Engine, Message, Reading
from graph.linking import nearby
from graph.memory.devices import Mention
from graph.services import Chat, Judge
from graph.state import Contact, KnownCase, State, Understanding
from kb.messaging import replies


async def read(
    state: State, judge: Judge, chat: Chat | None = None, last_words: str | None = None
) -> State:
    """`last_words` are the bot's, for a dry run. A live turn looks them up."""
    contact, recollection = state["contact"], state["recollection"]
    near = [case for case, _ in nearby(contact, recollection, judge.burst_seconds)]
    other_devices = Mention.within(contact.text).rules_out(recollection.devices)
    # A question that is still open is not yet a problem that could come back.
    earlier = [
        case
        for case in recollection.cases
        if case.account and case.status != "asking" and case.device_id not in other_devices
    ]
    # A flood must not cost a model call a message, nor a button one at all.
    uses_model = not contact.flooding and contact.stated_intent in (None, "problem")
    engine = judge.engine if uses_model else judge.local
    images = await chat.images(contact.files) if chat and engine is not judge.local else []

    async def reading_of(message: Message, reader: Engine) -> Reading:
        reading = await reader.read(message, [_as_problem(case) for case in earlier])
        return _with_benefit_of_doubt(reading, contact)

    if near and last_words is None:
        last_words = await _last_words(judge, contact, near[0])
    after_fix = last_words is not None and near[0].status == "advised"
    message = Message(contact.text, contact.product, last_words, images, after_fix)
    reading = await reading_of(message, engine)
    reply = reading.as_reply or reading
    as_answer = {}
    for case in near:
        if case.status == "asking" and not _is_enough(reply):
            whole = "\n".join([*(line.text for line in case.disclosed.lines), contact.text])
            as_answer[case.id] = await reading_of(Message(whole), judge.local)
    same_as = next(iter(as_answer.values()), reading).same_as
    adds_to = [
        case.id
        for case in near
        if await judge.local.adds_detail(contact.text, reply, _as_problem(case))
    ]
    returns_to = None if same_as is None else earlier[same_as].id
    return {"understanding": Understanding(reading, returns_to, frozenset(adds_to), as_answer)}


def _is_enough(reply: Reading) -> bool:
    """A model has seen the question, and any photo. The local engine needs the earlier words."""
    return reply.by_model and (reply.hold is not None or (reply.is_complaint and not reply.vague))


async def _last_words(judge: Judge, contact: Contact, case: KnownCase) -> str | None:
    if contact.stated_intent or not (case.in_this_thread or contact.audience == "dm"):
        return None
    thread_ts = contact.lead.thread_ts if case.in_this_thread else None
    async with judge.db.connection() as conn:
        last = await replies.latest(conn, contact.user_id, contact.channel, thread_ts)
    # The bare wording, since what it quoted may no longer be for this audience.
    return f"{last.bare_text or last.text} {last.afterword or ''}".strip() if last else None


def _as_problem(case: KnownCase) -> EarlierProblem:
    told = case.disclosed
    quotable = told.problem is not None and told.product == case.product
    category = "unknown" if case.status == "asking" else case.category
    return EarlierProblem(case.account, case.product, category, quotable)


def _with_benefit_of_doubt(reading: Reading, contact: Contact) -> Reading:
    """Nobody writes to support to remark on their keyboard, so a close call is a complaint."""
    if reading.as_reply:
        reading = replace(reading, as_reply=_with_benefit_of_doubt(reading.as_reply, contact))
    close_call = reading.intent == "chatter" and reading.doubtful
    if close_call and contact.addressed and not reading.manner & {"off_topic", "pleasantry"}:
        return replace(reading, intent="problem", doubtful=False)
    return reading
