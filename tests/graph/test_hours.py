from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graph.desk.office import Office
from graph.hours import BusinessHours

LONDON = ZoneInfo("Europe/London")
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri"]
EVERY_DAY = [*WEEKDAYS, "sat", "sun"]

OFFICE = BusinessHours(LONDON, WEEKDAYS, time(9), time(17), [date(2027, 3, 29)])
NIGHTS = BusinessHours(LONDON, EVERY_DAY, time(22), time(6), [date(2027, 1, 1)])
ALWAYS = BusinessHours(LONDON, EVERY_DAY, time(0), time(0), [])


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("desk", "start", "hours", "end"),
    [
        pytest.param(OFFICE, "2027-01-04 10:00", 2, "2027-01-04 12:00", id="within a day"),
        pytest.param(OFFICE, "2027-01-04 06:00", 1, "2027-01-04 10:00", id="before opening"),
        pytest.param(OFFICE, "2027-01-04 16:00", 1, "2027-01-04 17:00", id="to closing time"),
        pytest.param(OFFICE, "2027-01-08 16:30", 1, "2027-01-11 09:30", id="a weekend"),
        pytest.param(OFFICE, "2027-03-26 16:00", 2, "2027-03-30 09:00", id="holiday, summer time"),
        pytest.param(NIGHTS, "2027-01-05 02:00", 5, "2027-01-05 23:00", id="after midnight"),
        pytest.param(NIGHTS, "2027-01-01 05:00", 2, "2027-01-02 23:00", id="a night's holiday"),
        pytest.param(NIGHTS, "2027-03-27 22:00", 8, "2027-03-28 22:00", id="a short night"),
        pytest.param(NIGHTS, "2027-10-30 21:00", 9, "2027-10-31 06:00", id="a long night"),
        pytest.param(ALWAYS, "2027-03-27 12:00", 48, "2027-03-29 12:00", id="round the clock"),
    ],
)
def test_only_open_hours_count(desk, start, hours, end):
    assert desk.after(utc(start), timedelta(hours=hours)) == utc(end)


def test_the_desk_is_open_at_opening_time_and_shut_at_closing_time():
    assert OFFICE.is_open(utc("2027-01-04 09:00"))
    assert not OFFICE.is_open(utc("2027-01-04 17:00"))


def test_hours_that_a_clock_change_swallows_are_skipped():
    brief = BusinessHours(LONDON, EVERY_DAY, time(1, 30), time(2), [])
    assert brief.next_open(utc("2027-03-28 00:00")) == utc("2027-03-29 00:30")


def test_reopening_is_told_in_the_desks_own_time_and_only_while_it_is_shut():
    def notice_at(moment):
        return Office(None, OFFICE, lambda: utc(moment)).closed_notice()

    assert "Tuesday 30 March at 09:00 BST" in notice_at("2027-03-26 18:00")
    assert notice_at("2027-03-26 10:00") is None


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from([OFFICE, NIGHTS, ALWAYS]),
    st.integers(0, 365 * 24 * 60),
    st.integers(0, 200 * 60),
)
def test_business_time_adds_up_all_year(desk, minute, minutes):
    start, working = utc("2027-01-01") + timedelta(minutes=minute), timedelta(minutes=minutes)
    assert desk.after(desk.after(start, working), working) == desk.after(start, 2 * working)
    assert ALWAYS.is_open(start)
