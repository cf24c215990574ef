"""What to do about an ask: a pure function of facts. An engine reports, and this decides."""

from dataclasses import dataclass, replace

from graph.desk.events import outranks
from graph.engines.reading import Reading
from graph.language.asks import things_in
from graph.language.cues import states_fault
from graph.language.names import words_shared
from graph.language.references import references_in
from graph.memory.frustration import FRUSTRATED
from graph.state import Contact, Knowledge, KnownCase, Plan, Subject, Understanding

QUESTION_LIMIT = 2
CONVERSING = ("clarify", "answer", "ask_which", "check", "next_steps")

_WANTED_AFTER_ALL = Plan("ticket", "What was withdrawn is wanted after all.")
_A_WAIT, _A_LONG_WAIT = 1200, 4 * 3600
_SLIGHT_WORDS, _WEIGHTY_WORDS = 6, 15
_NEWS = {"worsens", "persists", "hopeful", "has_news", "bereaved"}
_A_MILDER_TURN = ("compromised_account", "phishing")
_WHY_HELD = {"safety": "It describes a hazard.", "legal": "It threatens legal action."}


@dataclass(frozen=True, kw_only=True)
class Facts:
    contact: Contact
    understanding: Understanding
    subject: Subject
    knowledge: Knowledge
    repeat_limit: int
    may_converse: bool = True  # no other ask of this message has the reply's question or fix
    may_hold: bool = True  # nor the turn's one review

    @property
    def reading(self) -> Reading:
        return self.subject.reading

    @property
    def case(self) -> KnownCase | None:
        return self.subject.case

    @property
    def in_conversation(self) -> bool:
        return self.subject.link in ("thread", "burst")

    @property
    def has_open_ticket(self) -> bool:
        return self.case is not None and self.case.status == "ticketed"

    @property
    def awaits_answer(self) -> bool:
        return self.reading.intent in ("question", "request") or "asks" in self.reading.manner

    @property
    def restates_a_fault(self) -> bool:
        """It does more than ask about one."""
        is_of_a_request = self.case is not None and self.case.category == "request"
        manner = self.reading.manner
        is_hopeful = "hopeful" in manner and not self.reading.recurring
        is_calm = is_of_a_request or is_hopeful or self.reading.intent == "question"
        if is_calm and "states_fault" not in manner:
            return False
        goes_on = manner & {"follows_up", "adds_detail", "names_the_record", "may_cancel", "chases"}
        only_asks = self.awaits_answer or bool(goes_on)
        return self.reading.recurring or bool(self.understanding.ailing) or not only_asks

    @property
    def gives_leave_to_close(self) -> bool:
        """A plain yes to a fix closes its case as fixed, which is better."""
        is_advised = self.case is not None and self.case.status == "advised"
        is_open = self.has_open_ticket or (is_advised and self.reading.intent != "fixed")
        return is_open and "may_close" in self.reading.manner

    @property
    def owed_a_word(self) -> bool:
        """A mention or a DM gets a reply, unless it is part of a burst that has had one."""
        return self.contact.addressed and not self.subject.greeted


def decide(facts: Facts) -> Plan:
    if held := _hold(facts):
        return held
    if facts.contact.edited:
        return Plan("revise", "An edit, with nothing new to act on.", silent=True)
    rules = (
        _flood,
        _urgent,
        _unread,
        _known_outage,
        _of_others,
        _apart_from_a_colleague,
        _about_us,
        _correction,
        _about_the_records,
        _goes_to_try,
        _after_a_fix,
        _follow_up,
        _after_closing,
        _complaint,
    )
    plan = next(filter(None, (rule(facts) for rule in rules)), None) or _small_talk(facts)
    if facts.reading.wants_manager and plan.action in ("ticket", "status"):
        plan = replace(plan, alert=plan.alert or "manager")
    if _stops_everyone(facts) and plan.action in ("ticket", "status", "relay") and not plan.alert:
        plan = replace(plan, action="ticket", alert="urgent")
    is_left_to_staff = facts.contact.taken_by and not _tells_of_a_promise(plan, facts)
    return _hushed(plan, facts) if is_left_to_staff or facts.contact.mode == "paused" else plan


def _stops_everyone(facts: Facts) -> bool:
    is_new = facts.case is None and facts.reading.is_complaint and not facts.subject.which_case
    is_news = is_new or bool(facts.case and facts.has_open_ticket and not facts.case.is_urgent)
    return facts.reading.priority == "urgent" and is_news


def _tells_of_a_promise(plan: Plan, facts: Facts) -> bool:
    """To promise in a thread is to take it over, which must not hide the date from its customer."""
    told = facts.subject.others_case or (facts.case and facts.case.disclosed)
    return plan.action == facts.reading.intent == "status" and bool(told and told.promises)


def _hold(facts: Facts) -> Plan | None:
    hold, case, link = facts.reading.hold, facts.case, facts.subject.link
    if hold is None:
        return None
    if facts.subject.beside:
        why = "A colleague tells more of a hazard that is held."
        return None if facts.contact.edited else Plan("warn", why)
    if case and not outranks(hold, case.hold):
        if facts.contact.edited:
            return None
        # Worse news of a hazard must never go unanswered, unless it comes in a flood.
        may_wait = hold == "legal" or facts.contact.flooding
        is_known = link == "burst" or (link == "thread" and case.in_review)
        if facts.has_open_ticket and is_known and may_wait:
            return Plan(
                "attach", "More about a case that is already held.", silent=True, reacts=True
            )
    returning = link == "memory" or (case is not None and case.status == "closed")
    is_report = case is None or (returning and not facts.contact.edited)
    return Plan("review", _WHY_HELD[hold], hold=hold, is_report=is_report, returning=returning)


def _flood(facts: Facts) -> Plan | None:
    # A list of devices, each with its own serial number, is work and not a flood.
    if not facts.contact.flooding or facts.reading.serial:
        return None
    if facts.has_open_ticket:
        return Plan("attach", "Part of a flood of messages.", silent=True)
    if facts.reading.is_complaint:
        return Plan("ticket", "A flood of messages.", is_report=facts.case is None)
    return Plan("ignore", "Part of a flood of messages.", silent=True)


def _urgent(facts: Facts) -> Plan | None:
    topic, case = facts.understanding.urgent, facts.case
    known = case.incident if case and facts.in_conversation else None
    # A hacked account is often told of by the e-mails that it sends, which is no second incident.
    if topic is None or known == topic.name or (known, topic.name) == _A_MILDER_TURN:
        return None
    return Plan("ticket", "It cannot wait.", is_report=not facts.in_conversation, alert="urgent")


def _known_outage(facts: Facts) -> Plan | None:
    reading = facts.reading
    outage = None if facts.contact.job else facts.subject.outage  # a job is owed its ticket
    if not (facts.case and facts.case.status == "joined"):
        is_report = facts.case is None
        return Plan("outage", "It is a known outage.", is_report=is_report) if outage else None
    wants_more = reading.wants_person or reading.intent in ("request", "other_problem")
    if wants_more or (reading.is_complaint and not outage):
        return Plan("ticket", "It needs a person, beyond the known outage.")
    if outage and (reading.is_complaint or reading.intent == "status" or facts.awaits_answer):
        return Plan("outage", "The known outage is not over.")
    return None


def _of_others(facts: Facts) -> Plan | None:
    if facts.subject.beside is None:
        return None
    if not facts.subject.beside.is_ticketed:
        # With no owner to hear it, staff get a finding listed.
        is_a_finding = (
            "has_business" in facts.reading.manner and "advises" not in facts.reading.manner
        )
        why = "A colleague's remark, in a thread with no ticket."
        return Plan("ignore", why, silent=True, doubtful=is_a_finding, reacts=is_a_finding)
    ticket = facts.subject.beside.ticket
    is_grave = ticket and ticket.priority == "urgent" and "pleasantry" not in facts.reading.manner
    needs_words = facts.awaits_answer or facts.reading.is_pressing or is_grave
    silent = not needs_words or "advises" in facts.reading.manner
    plan = Plan("pass_on", "A colleague added to the thread.", silent=silent, reacts=True)
    has_spread = facts.reading.priority == "urgent" and ticket and ticket.priority != "urgent"
    return replace(plan, alert="urgent") if has_spread else plan


def _apart_from_a_colleague(facts: Facts) -> Plan | None:
    if facts.case is None or facts.case.status != "following":
        return None
    return Plan("ticket", "It is not the fault of the colleague's ticket that it had joined.")


def _unread(facts: Facts) -> Plan | None:
    """It might be thanks or a relapse, so it closes nothing and escalates nothing."""
    if not facts.reading.is_unread or facts.subject.beside:
        return None
    why = "It is in a language that the bot cannot read without a model."
    if not facts.has_open_ticket:
        return Plan("ticket", why, is_report=facts.case is None)
    if facts.subject.link == "burst":
        return Plan("attach", why, silent=True, reacts=True)
    return Plan("relay", why)


def _about_us(facts: Facts) -> Plan | None:
    is_asked = "asks_if_bot" in facts.reading.manner and (
        facts.contact.addressed or facts.in_conversation
    )
    has_no_more = facts.reading.vague or facts.reading.intent != "problem"
    return Plan("greet", "It asks whether this is a bot.") if is_asked and has_no_more else None


def _correction(facts: Facts) -> Plan | None:
    if not facts.subject.corrects_device:
        return None
    return Plan("attach", "The customer named the wrong device.")


def _about_the_records(facts: Facts) -> Plan | None:
    intent, subject = facts.reading.intent, facts.subject
    is_for_us = facts.contact.addressed or facts.in_conversation
    if subject.not_found and not references_in(subject.not_found):
        return Plan("ticket", "It asks about a reference that is not on record.", is_report=True)
    if intent == "erasure" or (intent == "history" and is_for_us):
        return Plan("history", "The customer asked what is remembered, or to have it erased.")
    if intent == "last_time" and (is_for_us or facts.case or subject.shared.last_repair):
        return Plan("recall", "The customer asked what was done before.")
    is_stuck = facts.in_conversation and facts.case and facts.case.status == "advised"
    if (intent != "status" or is_stuck) and not subject.not_found:
        return None
    is_listing = subject.open_here is not None
    is_on_record = facts.case or subject.which_case or subject.others_case or is_listing
    is_of_a_repair = "asks_if_ready" in facts.reading.manner and facts.reading.product
    is_meant = is_for_us or facts.contact.in_thread or facts.reading.product
    is_at_length = len(facts.contact.text.split()) >= _WEIGHTY_WORDS
    is_explained = is_at_length or (is_meant and "has_business" in facts.reading.manner)
    if (is_of_a_repair or is_explained) and not (is_on_record or subject.not_found):
        return Plan("ticket", "It asks after work that is not on record.", is_report=True)
    is_named = facts.reading.product or facts.reading.manner & {"possessive", "all_of_them"}
    means_a_ticket = subject.not_found or is_named
    if is_on_record or is_for_us or means_a_ticket:
        return Plan(
            "status", "A question about a ticket's state.", doubtful=bool(subject.not_found)
        )
    return Plan("ignore", "It asks for news of nothing on record.", silent=True, doubtful=True)


def _after_a_fix(facts: Facts) -> Plan | None:
    """Only a plain yes closes a case, which `_follow_up` sees to. A no is a complaint."""
    case, verdict, said = facts.case, facts.reading.verdict, facts.understanding.said_before
    if (
        not (case and case.status == "advised" and facts.in_conversation)
        or facts.reading.wants_person
    ):
        return None
    if facts.reading.intent == "not_fixed":
        has_more = facts.knowledge.steps_left and "next_steps" not in said and facts.may_converse
        manner = facts.reading.manner
        may_go_on = has_more and "unchanged" in manner and "partly_better" not in manner
        return Plan("next_steps", "Some of the fix's steps are untried.") if may_go_on else None
    is_thanks = (
        case.was_answered and "signs_off" in facts.reading.manner and not facts.reading.is_complaint
    )
    if facts.reading.intent in ("fixed", "cancel") or is_thanks or facts.gives_leave_to_close:
        return None
    if facts.reading.is_pressing or facts.reading.intent == "status":
        return Plan("ticket", "The customer is still waiting for help, after the fix.")
    asks = verdict == "question" or facts.awaits_answer
    if facts.knowledge.answer and facts.may_converse and (asks or case.was_answered):
        return Plan("answer", "A further question, which something on file answers.")
    if asks:
        return Plan("ticket", "The customer has a question about the fix.")
    may_check = (
        (verdict == "unclear" or "hopeful" in facts.reading.manner)
        and not {"check_in", "answer_check"} & set(said)
        and facts.may_converse
    )
    if may_check and not (facts.understanding.mishap or _tells_of_more_trouble(facts)):
        return Plan("check", "It does not say whether the fix worked.")
    is_news = facts.subject.link == "thread" or facts.contact.audience == "dm"
    if is_news and _tells_of_a_finding(facts):
        return Plan("ticket", "The customer tells of an obstacle or a finding after the fix.")
    if verdict == "unclear" and not facts.reading.manner & {"pleasantry", "is_glad"}:
        return Plan("ticket", "It is still unclear whether the fix worked.")
    return None


def _goes_to_try(facts: Facts) -> Plan | None:
    """Whoever says what they will do next needs nothing of us yet."""
    is_advised = facts.case and facts.case.status == "advised" and facts.in_conversation
    manner, is_settled = facts.reading.manner, facts.reading.verdict in ("worked", "failed")
    has_more = manner & {"asks", "troubled", "unchanged"} or facts.reading.wants_person
    if is_advised and "will_try" in manner and not (is_settled or has_more):
        return Plan("attach", "They are yet to try it.", silent=not facts.owed_a_word, reacts=True)
    return None


def _tells_of_more_trouble(facts: Facts) -> bool:
    manner = facts.reading.manner
    return "states_fault" in manner and not manner & {"hopeful", "all_well", "tells_a_change"}


def _tells_of_a_finding(facts: Facts) -> bool:
    """Which "it's the USB one" does not, while they have yet to try the fix."""
    manner, text = facts.reading.manner, facts.contact.text
    is_a_detail, words = "adds_detail" in manner, len(text.split())
    leans = manner & {"refers_back", "circumstance"}
    is_content = "untroubled" in manner and (
        manner & {"hopeful", "is_glad"} or (facts.case and facts.case.was_answered)
    )
    if (
        is_content
        or "all_well" in manner
        or (leans and words <= _SLIGHT_WORDS and not states_fault(text))
    ):
        return False
    is_its_answer = is_a_detail and not (leans or facts.case is None or facts.case.was_answered)
    is_weighty = is_a_detail and words >= _WEIGHTY_WORDS
    return facts.reading.intent == "problem" or is_its_answer or is_weighty


def _follow_up(facts: Facts) -> Plan | None:
    """Messages that are about a case, and report nothing."""
    intent, case = facts.reading.intent, facts.case
    if facts.subject.mistaken and case is None:
        return Plan("unlink", "The customer says that this is a different problem.")
    is_a_return = intent == "not_fixed" or (
        facts.subject.link == "memory" and facts.reading.recurring
    )
    if facts.reading.wants_person and not is_a_return:
        if facts.has_open_ticket:
            return Plan("status", "The customer asked for a person.")
        return Plan("ticket", "The customer asked for a person.", is_report=case is None)
    if intent == "cancel" or facts.gives_leave_to_close:
        return _cancellation(facts)
    if facts.understanding.was_misread and facts.has_open_ticket and not facts.awaits_answer:
        return Plan("confirm", "The customer says that nothing is wrong.")
    if intent == "fixed" and case and (facts.contact.stated_intent or case.status != "closed"):
        return Plan("confirm", "The customer says that it works now.")
    return None


def _cancellation(facts: Facts) -> Plan | None:
    """It closes only a case that it surely means, and never one that is held."""
    case, text = facts.case, facts.contact.text
    is_named = facts.reading.product or (case and words_shared(text, case.account))
    is_meant = facts.in_conversation or is_named or facts.understanding.references
    if facts.subject.which_case and (is_meant or facts.contact.addressed):
        return Plan("status", "It cancels one of several tickets.")
    if case is None or case.status == "closed" or not (is_meant or facts.contact.addressed):
        return None
    if case.hold or case.in_review:
        return Plan("relay", "It cancels a case that is held.")
    if case.category == "request" and set() < things_in(text) < things_in(case.account):
        return Plan("relay", "It cancels only a part of what was asked for.")
    return Plan("withdraw", "The customer no longer needs it.")


def _after_closing(facts: Facts) -> Plan | None:
    """Only a fault reopens a ticket's matter. All else but thanks is for whoever had it."""
    case, reading = facts.case, facts.reading
    if not (case and case.status == "closed" and case.disclosed.ticket and facts.in_conversation):
        return None
    if case.was_withdrawn and "resumes" in reading.manner:
        return _WANTED_AFTER_ALL
    is_a_remark = reading.intent in ("question", "request", "chatter", "fragment")
    if not is_a_remark or "pleasantry" in reading.manner:
        return None
    is_thanks = "sounds_cured" in reading.manner and "has_a_question" not in reading.manner
    if (facts.awaits_answer and not is_thanks) or reading.manner >= {"about_the_work", "asks"}:
        return Plan("relay", "A question about a closed ticket.", doubtful=True)
    may_be_amiss = "displeased" in reading.manner or reading.doubtful
    silent = not (may_be_amiss or facts.owed_a_word)
    return Plan("attach", "A remark on a closed ticket.", silent=silent, reacts=True)


def _complaint(facts: Facts) -> Plan | None:
    reading, case = facts.reading, facts.case
    if not reading.is_complaint:
        return None
    if case is None or case.status == "asking":
        return _known_to_colleagues(facts) or _new_problem(facts)
    fix_failed = reading.intent == "not_fixed" or (
        reading.recurring and facts.subject.link == "thread" and reading.intent == "problem"
    )
    if not facts.in_conversation and facts.has_open_ticket and not facts.restates_a_fault:
        return _detail(facts)
    if case.was_withdrawn and not reading.recurring:
        return _WANTED_AFTER_ALL
    if not facts.in_conversation or case.status == "closed":
        return _return(facts, case, "The problem has come back.", escalate=True)
    if fix_failed and case.status == "advised":
        return _return(facts, case, "The article's fix did not work.", escalate=False)
    if (
        fix_failed
        and facts.subject.link == "thread"
        and (facts.contact.stated_intent or not facts.subject.greeted)
    ):
        return Plan("status", "The problem is still there, and its ticket is open.")
    return _detail(facts)


def _has_waited(facts: Facts) -> bool:
    return facts.case is not None and facts.case.idle_seconds > _A_LONG_WAIT and not facts.case.hold


def _detail(facts: Facts) -> Plan:
    in_thread, manner = facts.subject.link == "thread", facts.reading.manner
    is_heated = facts.reading.is_pressing or facts.reading.frustration >= FRUSTRATED
    needs_words = (
        (in_thread and "about_the_work" in manner)
        or (is_heated and facts.subject.link != "burst")
        or "may_cancel" in manner
        or facts.reading.need
    )
    if facts.has_open_ticket and manner & {"persists", "unchanged"} and _has_waited(facts):
        return Plan("status", "The problem is still there, and its ticket is open.")
    if facts.case and facts.has_open_ticket and (facts.awaits_answer or needs_words):
        is_impatient = (
            manner & {"chases", "asks_for_news"} or facts.reading.frustration >= FRUSTRATED
        )
        if is_impatient and not facts.case.hold:
            return Plan("status", "The customer is tired of waiting.")
        return Plan("relay", "A question for the ticket's owner.")
    # With no ticket there is no owner to read it, so staff get it listed.
    pressing = in_thread or facts.reading.recurring
    unheard = pressing and not facts.has_open_ticket and facts.reading.is_complaint
    answers_us = facts.has_open_ticket and (
        facts.understanding.was_asked or (facts.case and facts.case.awaits_acceptance)
    )
    is_grave = facts.case is not None and facts.case.is_urgent and "pleasantry" not in manner
    is_a_fault = "states_fault" in manner and not manner & {"refers_back", "circumstance"}
    has_changed = manner & _NEWS or is_a_fault or facts.reading.concerns - {"thanks_staff"}
    is_news = facts.has_open_ticket and (
        has_changed or facts.understanding.mishap or facts.understanding.was_thought_over
    )
    # A mark on a new thread would not say where its words have gone.
    is_adrift = (
        facts.subject.link == "memory" and facts.has_open_ticket and not facts.subject.greeted
    )
    is_spoken_to = in_thread or facts.contact.addressed
    is_owed = facts.owed_a_word or answers_us or is_adrift
    silent = not (is_owed or (is_spoken_to and (is_grave or is_news)))
    return Plan("attach", "A further detail.", silent=silent, reacts=True, doubtful=unheard)


def _return(facts: Facts, case: KnownCase, why: str, escalate: bool) -> Plan:
    if held := _repeat(facts, case.reports + 1):
        return replace(held, is_report=True, returning=True)
    return Plan("ticket", why, is_report=True, returning=True, escalate=escalate)


def _known_to_colleagues(facts: Facts) -> Plan | None:
    """Their reports count wherever they were made, but only what was told here may show."""
    shared, is_report = facts.subject.shared, facts.case is None
    if not shared.reports:
        return None
    if held := _repeat(facts, 1):
        return replace(held, is_report=is_report, returning=shared.has_come_back)
    if facts.subject.joins:
        return Plan("ticket", "A colleague has the same fault on it.", is_report=is_report)
    if shared.has_come_back:
        why = "A problem that a colleague reported has come back."
        return Plan("ticket", why, is_report=is_report, returning=True, escalate=True)
    return None


def _repeat(facts: Facts, own_reports: int) -> Plan | None:
    reports, holder = own_reports + facts.subject.shared.reports, facts.subject.joins or facts.case
    if (reports >= facts.repeat_limit or (holder and holder.in_review)) and facts.may_hold:
        return Plan("review", f"This is report {reports} of the same problem.", hold="repeat")
    return None


def _new_problem(facts: Facts) -> Plan:
    case, is_report = facts.case, facts.case is None
    if facts.repeat_limit == 1 and facts.may_hold:
        return Plan("review", "Every report is reviewed.", hold="repeat", is_report=is_report)
    if facts.subject.which_case and facts.may_converse:
        return Plan("ask_which", "It could be about one of several cases.", is_report=True)
    may_ask = (case.questions_asked if case else 0) < QUESTION_LIMIT and facts.may_converse
    may_ask &= not (case and facts.awaits_answer and "has_business" in facts.reading.manner)
    # A person can look at a photo, and the bot's question would only delay them.
    unclear = facts.reading.vague and not (facts.knowledge.answer or facts.contact.files)
    if facts.subject.which_device or unclear:
        if facts.subject.link == "burst":
            return Plan(
                "attach", "A further detail, while a question is open.", silent=True, reacts=True
            )
        if may_ask:
            why = "No fault is stated." if unclear else "It could be one of several devices."
            return Plan("clarify", why, is_report=is_report)
    if facts.knowledge.answer and facts.may_converse:
        return Plan("answer", "Something on file answers it.", is_report=is_report)
    return Plan("ticket", _why_a_ticket(facts, unclear), is_report=is_report)


def _why_a_ticket(facts: Facts, unclear: bool) -> str:
    if job := facts.contact.job:
        by_staff = "Staff logged it from a phone call or the counter."
        return by_staff if job["by"] else "Another program opened it, through the API."
    if unclear:
        return "The fault is not yet clear."
    if (theirs := facts.subject.others_case) and theirs.reference:
        return f"It is the same as a colleague's {theirs.reference}."
    if facts.reading.intent == "request":
        return "It is a request, which needs a person."
    if facts.reading.intent == "question":
        return "It is a question that nothing on file answers."
    return "No article is sure to answer it."


def _small_talk(facts: Facts) -> Plan:
    reading, link = facts.reading, facts.subject.link
    about_the_case = reading.intent == "fragment" or reading.frustration > 0
    is_ongoing = link == "thread" and facts.case is not None and facts.case.status != "closed"
    if is_ongoing or (facts.in_conversation and about_the_case) or link == "memory":
        return _detail(facts)
    if facts.knowledge.answer and facts.case is None and facts.may_converse:
        return Plan("answer", "Something on file answers it.", is_report=True)
    if facts.knowledge.source and facts.case is None and "has_a_question" in reading.manner:
        return Plan("ticket", "It is a question that something on file may answer.", is_report=True)
    if facts.owed_a_word:
        return Plan("greet", "It is addressed to the bot, and states no problem.")
    return Plan(
        "ignore",
        "It states no problem.",
        silent=True,
        reacts=facts.contact.audience == "dm" or link == "thread",
        doubtful=reading.doubtful,
    )


def _hushed(plan: Plan, facts: Facts) -> Plan:
    """Where the bot keeps quiet, a complaint goes to a person and the rest is passed on."""
    is_owed_its_number = facts.contact.by_staff and facts.contact.mode != "paused"
    action, quiet = plan.action, replace(plan, silent=not is_owed_its_number, reacts=False)
    if action in (*CONVERSING, "review"):
        why = "Staff have taken the thread." if facts.contact.taken_by else "The channel is paused."
        return replace(quiet, action="ticket", hold=None, why=why)
    if action in ("ignore", "greet", "history", "status", "recall", "withdraw"):
        is_news = facts.subject.link == "thread" or action in ("status", "withdraw")
        action = "attach" if is_news and facts.case else "ignore"
    # Whoever has taken the thread may be slow, and a mark shows that they have been chased.
    is_slow = facts.contact.taken_by and facts.case and facts.case.idle_seconds > _A_WAIT
    is_kept_waiting = is_slow and facts.has_open_ticket and facts.reading.is_chasing
    if is_kept_waiting and action in ("attach", "relay"):
        return replace(quiet, action="attach", reacts=True, chases=True)
    return replace(quiet, action=action)
