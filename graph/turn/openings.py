"""A reply's opening: the template that the records give, or a model's draft that fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from graph.engines.consultation import Draft
from graph.hours import BusinessHours
from graph.language.catalogue import join, phrase
from graph.memory.audience import Line
from graph.memory.frustration import FRUSTRATED
from graph.state import ERRANDS, Ask, KnownCase, Subject
from graph.turn.citing import meanwhile
from kb.text import excerpt

_QUOTE_CHARACTERS = 240
_DEVICES_NAMED = 4
_NO_FAULT_OF_A_DEVICE = ("access", "billing", "delivery", "returns")
_JUST_NOW = timedelta(hours=2)
_A_DAY = 24 * 3600


@dataclass(frozen=True)
class Opening:
    text: str
    bare: str  # the same with nothing quoted, for when what it quotes may no longer be said
    quotes: Sequence[UUID] = ()
    echoes: bool = False  # it may repeat the message that it answers, as a model's may
    question: str | None = None  # a model's, to follow the news of the ticket


def template(ask: Ask, hours: BusinessHours) -> Opening:
    return _after_colleagues(ask, hours) or _from_own_records(ask, hours)


def _after_colleagues(ask: Ask, hours: BusinessHours) -> Opening | None:
    """A report of a device that a colleague has had repaired, or has reported already."""
    subject, plan, case = ask["subject"], ask["plan"], ask["subject"].case
    is_fault = subject.reading.intent in ("problem", "not_fixed") and not plan.alert
    is_fault &= plan.action != "ask_which"
    if not (is_fault and (plan.is_report or plan.returning or subject.joins)):
        return None
    joins = subject.joins and not (case and case.follows)
    repair = None if case and case.repaired and not joins else subject.shared.last_repair
    if not (repair or joins or (plan.returning and (case is None or case.status == "asking"))):
        return None
    frustrated = subject.frustration >= FRUSTRATED
    again = phrase("sorry-again", open=bool(subject.joins), frustrated=frustrated)
    sorry = again if plan.returning else sympathy(subject)
    asked = case.questions_asked if case else 0
    question = _question(subject, asked) if plan.action == "clarify" else None
    ending = phrase("colleague-reported") if joins else question
    outcomes = [line for line in repair.lines if line.kind == "outcome"] if repair else []
    problem = repair.problem if repair else None
    lines = [*filter(None, [problem]), *outcomes[-1:]]
    told = [recalled(line, problem, hours, own=False) for line in lines]
    return Opening(join(sorry, *told, ending), join(sorry, ending), [line.id for line in lines])


def _from_own_records(ask: Ask, hours: BusinessHours) -> Opening:
    subject, plan, case = ask["subject"], ask["plan"], ask["subject"].case
    if plan.alert == "urgent" and (topic := ask["understanding"].urgent):
        return Opening(f"{topic.advice}\n\n", "")
    if subject.reading.is_unread and plan.action == "ticket":
        return Opening(phrase("cannot-read"), "")
    if subject.not_found:
        return Opening(
            phrase("reference-not-found", reference=subject.not_found.replace(" is ", " ")), ""
        )
    if case and plan.returning:
        return _return_of(ask, case, hours)
    if subject.after_our_work and plan.action == "ticket":
        return _after_our_work(subject.after, hours)
    asked = case.questions_asked if case and case.status == "asking" else 0
    text = _first_words(ask, asked)
    if subject.mistaken:
        text = phrase("sorry-mix-up")
    elif plan.action == "ticket":
        text = _why_a_person(ask) or text
    elif plan.action == "ask_which" and not subject.which_device:
        text = join(text, phrase("ask-which-case"))
    elif plan.action in ("clarify", "ask_which"):
        text = join(text, _question(subject, asked))
    return Opening(text, text)


def _after_our_work(work: KnownCase | None, hours: BusinessHours) -> Opening:
    sorry = phrase("sorry-after-our-work")
    done = [line for line in work.disclosed.lines if line.kind == "outcome"][-1:] if work else []
    text = join(sorry, *(recalled(line, None, hours) for line in done))
    return Opening(text, sorry, [line.id for line in done])


def _has_moved_on(ask: Ask, case: KnownCase) -> bool:
    """Whether the fix has left them with another trouble, which is not "still happening"."""
    reading = ask["subject"].reading
    is_after_a_fix = case.status == "advised" and ask["subject"].link == "thread"
    is_the_same = reading.recurring or reading.manner & {"persists", "no"}
    is_new = "tells_whats_new" in reading.manner and not is_the_same
    return is_after_a_fix and (is_new or "partly_better" in reading.manner)


def _why_a_person(ask: Ask) -> str | None:
    case, reading = ask["subject"].case, ask["subject"].reading
    if "bereaved" in reading.manner:
        return phrase("condolence")
    if reading.wants_person or (case and (case.was_withdrawn or case.status == "ticketed")):
        return None
    if case and case.status == "advised" and not case.was_answered:
        is_mended = reading.manner >= {"hopeful", "untroubled", "tells_a_change"}
        return join(phrase("good-news") if is_mended else None, phrase("needs-a-person"))
    if case and case.status == "advised" and reading.intent != "question":
        return phrase("needs-a-person")
    if reading.intent == "status":
        return phrase("sorry-for-the-wait" if ask["contact"].in_thread else "work-not-found")
    if reading.intent != "question":
        return None
    if meanwhile(ask["knowledge"], ask["subject"]) and "states_fault" not in reading.manner:
        return phrase("cannot-answer", unsure=True)
    # Much that is put as a question asks for work, where "I have no answer" would be beside it.
    is_plain = "asks_in_general" in reading.manner and not reading.manner & {"states_fault"}
    if is_plain or reading.by_model:
        return phrase("cannot-answer", unsure=False)
    return phrase("needs-a-person")


def _first_words(ask: Ask, questions_asked: int) -> str:
    if ask["contact"].job:
        return phrase("job-logged")
    case = ask["subject"].case
    is_under_way = questions_asked or (case and case.status == "ticketed")
    return phrase("thanks-for-answering") if is_under_way else sympathy(ask["subject"])


def _return_of(ask: Ask, case: KnownCase, hours: BusinessHours) -> Opening:
    if case.was_answered and case.status == "advised":
        return Opening(phrase("sorry-no-answer"), "")
    if _has_moved_on(ask, case):
        is_better = "partly_better" in ask["subject"].reading.manner
        return Opening(
            join(phrase("partly-better") if is_better else None, phrase("needs-a-person")), ""
        )
    subject, told, still_open = (
        ask["subject"],
        case.disclosed,
        case.status in ("ticketed", "advised"),
    )
    sorry = phrase("sorry-again", open=still_open, frustrated=subject.frustration >= FRUSTRATED)
    may_be_new = subject.link == "thread" or (case.repaired and subject.reading.intent == "problem")
    never_went = subject.link == "thread" and subject.reading.manner & {"persists", "unchanged"}
    is_unsettled = case.category in ERRANDS or (never_went and case.idle_seconds < _A_DAY)
    if told.ticket and not still_open and is_unsettled:
        sorry = phrase("sorry-unsettled")
    elif may_be_new and not (still_open or subject.reading.recurring):
        sorry = phrase("sorry-after-our-work") if told.ticket else phrase("sorry", product=None)
    sorry = join(phrase("sorry-wrong-case") if subject.mistaken else None, sorry)
    on_file = phrase("on-file", reference=told.reference)
    kinds = ("tried",) if case.fix_given else ("tried", "outcome")
    lines = [*filter(None, [told.problem]), *[e for e in told.lines if e.kind in kinds][-2:]]
    now = ask["contact"].lead.at
    # They know what they wrote a moment ago, and what they were told to try.
    is_above = subject.link == "thread" and case.in_this_thread and case.idle_seconds < _A_DAY
    quoted = [
        line
        for line in lines
        if line.kind == "outcome" or not (is_above or (line.at and now - line.at < _JUST_NOW))
    ]
    problem = told.problem if told.problem in quoted else None
    text = join(
        sorry, None if told.problem else on_file, *(recalled(e, problem, hours) for e in quoted)
    )
    return Opening(text, join(sorry, on_file), [line.id for line in quoted])


def compose(ask: Ask, hours: BusinessHours) -> Opening:
    """The model wrote before the route was chosen, so its draft is used only where it fits."""
    opening, subject, plan = template(ask, hours), ask["subject"], ask["plan"]
    asked, draft = ask["understanding"].consultation, ask["understanding"].draft
    is_exact = subject.which_device or subject.not_found or subject.mistaken or plan.alert
    if _after_colleagues(ask, hours):  # a model sees none of their cases
        return opening
    if not (asked and draft and _fits(draft, ask)) or is_exact or subject.reading.is_unread:
        return opening
    if plan.action == "clarify":
        return Opening(join(draft.text, draft.question), opening.bare, asked.shown, echoes=True)
    question = draft.question if asked.is_alone else None
    return Opening(draft.text, opening.bare, asked.shown, echoes=True, question=question)


def _fits(draft: Draft, ask: Ask) -> bool:
    plan, case = ask["plan"], ask["subject"].case
    if draft.sources or ask["contact"].job:
        return False
    if plan.action == "clarify":
        return draft.question is not None and draft.returns_to in (None, case and case.id)
    if case and plan.returning:
        return draft.returns_to == case.id and (case.disclosed.reference or "") in draft.text
    return plan.action in ("ticket", "review") and draft.returns_to in (None, case and case.id)


def sympathy(subject: Subject) -> str:
    reading = subject.reading
    if subject.frustration >= FRUSTRATED:
        return phrase("sorry-frustrated")
    if subject.case and subject.case.was_withdrawn:
        return phrase("of-course")
    if subject.others_case and reading.intent == "problem" and not subject.joins:
        theirs = subject.others_case
        return phrase("sorry-you-too", reference=theirs.reference if theirs.is_ticketed else None)
    is_let_down = "asks_for_news" in reading.manner or reading.intent == "problem"
    if "chases" in reading.manner and is_let_down and "states_fault" not in reading.manner:
        return phrase("sorry-for-the-wait")
    if reading.intent in ("request", "question"):
        return phrase("thanks-for-asking")
    if reading.wants_person and reading.vague:
        return phrase("of-course")
    is_a_guess = reading.manner & {"asks_for_work", "asks", "follows_up", "adds_detail"}
    # Beside a question, a stray "no" or "but" is too little to apologise for.
    is_an_aside = "has_a_question" in reading.manner or subject.case
    is_stated = reading.manner & {"states_fault", "displeased"} or not is_an_aside
    is_troubled = reading.priority == "urgent" or (
        "tells_of_trouble" in reading.manner and is_stated
    )
    if is_a_guess and not (is_troubled or reading.vague or reading.by_model):
        return phrase("thanks-for-telling")
    # A device that is named late, or by another word, may not be the one at fault.
    is_sure = "leads_with_device" in reading.manner or reading.by_model
    is_sure &= reading.priority != "urgent"  # far more than one device is at stake
    product = reading.product if is_sure and reading.category not in _NO_FAULT_OF_A_DEVICE else None
    return phrase("sorry", product="TV" if product == "tv" else product)


def recalled(line: Line, problem: Line | None, hours: BusinessHours, *, own: bool = True) -> str:
    is_named_already = problem and line is not problem and line.ticket == problem.ticket
    return phrase(
        f"recalled-{line.kind}" if own or line.kind != "reported" else "recalled-colleague",
        words=excerpt(line.text, _QUOTE_CHARACTERS).rstrip("."),
        date=_date(line, hours),
        ticket=None if is_named_already else line.ticket,
    )


def _date(line: Line, hours: BusinessHours) -> str | None:
    return hours.date_of(line.at) if line.at else None


def _question(subject: Subject, asked: int) -> str:
    product = subject.reading.product
    if subject.which_device:
        names = [phrase("the-device", name=name) for name in subject.which_device if name]
        product = product or phrase("any-device")
        if len(names) < len(subject.which_device) or len(names) > _DEVICES_NAMED:
            return phrase("ask-which-device", product=product)
        return phrase("ask-which-of", product=product, others=", ".join(names[:-1]), last=names[-1])
    return phrase(
        "ask-fault-again" if asked else "ask-fault" if product else "ask-device-and-fault"
    )
