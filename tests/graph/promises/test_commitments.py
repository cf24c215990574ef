"""What counts as a promise, and when it falls due. All is said on Tuesday 9 March 2027 at 10:00."""

import time as timer
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from graph.hours import BusinessHours
from graph.language.commitments import commitments_in, deed_in
from graph.language.deadlines import deadline_in, without_deadline

ZONE = ZoneInfo("America/New_York")  # whose clocks go forward on the 14th
HOURS = BusinessHours(ZONE, ["mon", "tue", "wed", "thu", "fri"], time(9), time(17), ())
NOW = datetime(2027, 3, 9, 10, tzinfo=ZONE)


def shown(deadline):
    return f"{deadline.at.astimezone(ZONE):{'%m-%d %H:%M' if deadline.timed else '%m-%d'}}"


def dues(text):
    return [shown(each.deadline) for each in commitments_in(text, NOW, HOURS)]


PROMISES = {
    "I'll have it back to you by Thursday": "03-11",
    "will call within 20 minutes": "03-09 10:20",
    "We’ll ship the replacement tomorrow morning.": "03-10",
    "Ill ring you at 3": "03-09 15:00",
    "It'll be ready for collection on Friday at 2.30pm.": "03-12 14:30",
    "You'll have the quote by end of day.": "03-09",
    "Someone from the team will be in touch within the hour.": "03-09 11:00",
    "Expect an update from me before noon.": "03-09 12:00",
    "Give me half an hour and I'll have you back online.": "03-09 10:30",
    "On my way, there in 10.": "03-09 10:10",
    "The part arrives Wednesday, so I'll fit it on Thursday.": "03-11",
    "The part lands on Wednesday and I'll fit it the same day.": "03-10",
    "I know you need it by Friday. I'll have it done by Thursday.": "03-11",
    "I'll order the panel and fit it on Monday at 9:30.": "03-15 09:30",
    "Tomorrow, I will send the invoice.": "03-10",
    "I'll sort it. Thursday at the latest.": "03-11",
    "Your refund will be processed within 3-5 business days.": "03-16",
    "We'll get it to you by the 15th.": "03-15",
    "I'm sending the loan laptop this afternoon.": "03-09",
    "Sorry, it'll be Monday now rather than Thursday.": "03-15",
    "I can't do today, but I'll call you first thing tomorrow.": "03-10",
    "I'll call at 4pm, does that work?": "03-09 16:00",
    "If you drop it off today I'll have it ready by Friday.": "03-12",
    "ETA Thursday or Friday": "03-12",
    "Ready by 5pm tomorrow": "03-10 17:00",
    "We will replace it by March 22nd.": "03-22",
    "I'll have it fixed by 12/3": "03-12",
    "I'll update you next Tuesday.": "03-16",
    "Tia will come round between 2 and 4 on Wednesday.": "03-10 16:00",
    "We'll have an answer by the end of the week": "03-12",
    "I'll get back to you in a couple of hours": "03-09 12:00",
    "I'll finish it before we close today.": "03-09",
    "Good morning! I'll look at Monday's logs in 2 days.": "03-11",
    "It should be ready on Thursday.": "03-11",
    "Let me check with the supplier and get back to you by 2pm.": "03-09 14:00",
    "I'm off tomorrow but I'll post it on Thurs": "03-11",
    "I'll let you know by Thursday if it needs a new board.": "03-11",
    "You can collect it from tomorrow morning.": "03-10",
    "It will be ready Sat 10:30.": "03-13 10:30",
    "I'll chase them by the end of the month.": "03-31",
}
OTHERS = [
    "I sent it back on Monday.",
    "I'll have it back to you by 3 March.",
    "I'll call you by 9am.",
    "I said I'd have it done by yesterday, sorry.",
    "Can you bring it in by Thursday?",
    "Shall I call you tomorrow at 3?",
    "Will it be ready by Friday?",
    "You need it by Friday, understood.",
    "You'll need to return the loan laptop by Friday.",
    "Please send me the logs by tomorrow.",
    "I'll need the serial number by Thursday.",
    "I'll look into it.",
    "I'll get back to you as soon as I can.",
    "I'll try to have it done by Thursday.",
    "It might be ready tomorrow.",
    "I'll look at it tomorrow, but no promises.",
    "I won't be able to finish it by Thursday.",
    "We'll be closed on Friday.",
    "I'll be on leave until Monday.",
    "I'll be back on Monday.",
    "Your password will expire in 3 days.",
    "The update will take about 20 minutes.",
    "Repairs are usually done within 5 working days.",
    "The supplier says it will arrive on Friday.",
    "If the part turns up we'll fit it on Thursday.",
    "Let me know by Friday if it happens again.",
    "Give us a call tomorrow.",
    "> I'll bring it in on Thursday\nThanks!",
    "Fixed on Monday.",
    "I'll check why it failed at 3am.",
    "I'll note that you need it by Friday.",
    "I'll check the logs from Monday.",
    "I'll replace it with one of the 3 we have.",
    "I'll have it by 31 February.",
]


@pytest.mark.parametrize(("text", "due"), PROMISES.items())
def test_a_promise_and_its_date(text, due):
    assert dues(text) == [due]


@pytest.mark.parametrize("text", OTHERS)
def test_no_promise(text):
    assert dues(text) == []


def test_each_promise_has_its_own_sentence():
    text = "Thanks, Ann. I'll call in 20 minutes. It will be back with you on Friday."

    found = commitments_in(text, NOW, HOURS)

    assert [(each.text, deed_in(each.text)) for each in found] == [
        ("I'll call in 20 minutes.", "call"),
        ("It will be back with you on Friday.", "finish"),
    ]


def test_a_day_ends_when_the_desk_closes_and_working_days_skip_holidays():
    hours = BusinessHours(ZONE, HOURS.days, time(9), time(17), [date(2027, 3, 10)])

    def due(words, at=NOW):
        return f"{deadline_in(words, at, hours).at.astimezone(ZONE):%d %H:%M}"

    assert due("Monday") == "15 17:00"
    assert due("tomorrow morning") == "10 12:00"
    assert due("within 1 working day") == "11 17:00"
    assert due("today", NOW.replace(hour=18)) == "09 23:59"
    assert due("by 9am", NOW.replace(hour=18)) == "10 09:00"
    assert due("2027-03-18 14:00") == due("Thursday 18 March 2027 at 14:00") == "18 14:00"
    assert deadline_in("5 January", NOW.replace(month=12), hours).at.year == 2028


def test_the_words_without_their_date():
    assert without_deadline("I'll call you by 3pm on Friday.") == "I'll call you."
    assert without_deadline("will call within 20 minutes") == "will call"


@pytest.mark.parametrize("unit", ["I'll by ", "in the next ", "1", "tomorrow. ", " ", "@a "])
def test_a_long_message_is_read_quickly(unit):
    began = timer.process_time()
    commitments_in(unit * 20_000, NOW, HOURS)
    assert timer.process_time() - began < 1
