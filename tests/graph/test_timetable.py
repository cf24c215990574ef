from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from graph.desk.office import Team
from graph.desk.reminders.timetable import Timetable
from graph.hours import BusinessHours
from kb.desk.ticket_alarms import Watched

FRIDAY_AT_FOUR = datetime(2027, 1, 8, 16, tzinfo=UTC)
TO_MONDAY_AT_NINE = 65
TIMETABLE = Timetable(
    Team(("SAM", "SUE", "SYD"), ("TOM",), None),
    ["SAM"],
    BusinessHours(ZoneInfo("UTC"), ["mon", "tue", "wed", "thu", "fri"], time(9), time(17), []),
    {"urgent": timedelta(hours=1), "normal": timedelta(hours=8)},
)
TICKET = Watched(
    id=1, case_id=1, priority="normal", assignee="TOM", stage=None, hold=None,
    opened_at=FRIDAY_AT_FOUR, responded_at=None, attended_at=None, answered_at=None, hazards_at=[],
    review_id=None, review_opened_at=None, owner_absent=False, absent_on=None, basis="",
    taken_at=None, asked_at=[],
)  # fmt: skip


def after(hours):
    return FRIDAY_AT_FOUR + timedelta(hours=hours)


def due(hours, **facts):
    reminders, _ = TIMETABLE.consult(replace(TICKET, **facts), after(hours))
    return {each.what: [to.recipient for to in each.to] for each in reminders}


def test_a_target_does_not_run_over_the_weekend():
    assert TIMETABLE.consult(TICKET, after(48)) == ([], after(TO_MONDAY_AT_NINE + 5))
    assert due(TO_MONDAY_AT_NINE + 5) == {"due_soon": ["TOM"]}
    assert due(TO_MONDAY_AT_NINE + 7) == {"overdue": ["SAM", "SUE", "SYD"]}


def test_the_warning_on_an_absent_owners_ticket_goes_to_the_supervisors():
    assert due(0.8, priority="urgent", owner_absent=True)["due_soon"] == ["SAM", "SUE", "SYD"]


def test_reviews_are_shared_among_the_supervisors_who_are_in():
    waiting = {"review_opened_at": FRIDAY_AT_FOUR, "responded_at": FRIDAY_AT_FOUR}
    assert [due(48, review_id=n, **waiting)["review"] for n in (2, 3)] == [["SUE"], ["SYD"]]
    assert due(TO_MONDAY_AT_NINE + 1, review_id=2, **waiting) == {"review": ["SUE", "SYD"]}


def test_a_hazard_alerts_everyone_on_a_saturday_night_and_nothing_else_rings():
    hazard = {"hold": "safety", "review_id": 1, "review_opened_at": FRIDAY_AT_FOUR}
    assert due(34, priority="urgent", **hazard) == {"hazard": ["SAM", "SUE", "SYD"]}


def test_a_response_before_the_hazard_was_reported_does_not_silence_it():
    hazard = {"hold": "safety", "responded_at": after(1), "hazards_at": [after(2)]}
    assert list(due(3, taken_at=after(1), attended_at=after(2.5), **hazard)) == ["hazard"]
    assert due(3, taken_at=after(2.5), **hazard) == {}
