import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from graph.desk.access import RefusedError
from graph.desk.events import (
    FixWithdrawn,
    Merger,
    QuestionFolded,
    Removal,
    Standing,
    TicketInherited,
)
from kb.cases.cases import Case
from kb.cases.fixes import Fix
from kb.cases.tickets import Ticket

ROOT = Path(__file__).resolve().parents[2]
NOW = datetime(2027, 3, 1, 10, tzinfo=UTC)
CASE = Case(id=1, customer_id=None, priority="normal", opened_at=NOW, updated_at=NOW)
THEIRS = Ticket(
    id=7,
    reference="TKT-2027-00007",
    case_id=2,
    priority="high",
    assignee="U1",
    grounds={"why": "Words of the erased."},
    opened_at=NOW,
)
FOLLOWING = replace(CASE, status="following", joined_ticket=THEIRS.reference)


def changes(event, case=CASE):
    return list(event.changes(Standing(None, NOW, case)))


def test_only_a_question_is_folded_into_another_case():
    question = replace(CASE, id=2)
    assert changes(QuestionFolded(question)) == [Merger(2)]
    with pytest.raises(RefusedError):
        changes(QuestionFolded(replace(question, status="ticketed")))


def test_only_an_untried_fix_is_withdrawn():
    fix = Fix(3, CASE.id, "jam", None, NOW)
    assert changes(FixWithdrawn(fix)) == [Removal(fix)]
    with pytest.raises(RefusedError):
        changes(FixWithdrawn(replace(fix, result="failed")))


@pytest.mark.parametrize(
    ("stage", "kept"), [("waiting_parts", "waiting_parts"), ("waiting_customer", None)]
)
def test_an_heir_gets_the_number_and_owner_but_no_words_nor_anothers_wait(stage, kept):
    ticket, case = changes(TicketInherited(replace(THEIRS, stage=stage)), FOLLOWING)
    assert (ticket.reference, ticket.assignee, ticket.stage) == (THEIRS.reference, "U1", kept)
    assert "Words of the erased" not in str(ticket)
    assert (ticket.case_id, case.status, case.joined_ticket) == (CASE.id, "ticketed", None)


def test_whoever_has_left_a_ticket_does_not_inherit_it():
    with pytest.raises(RefusedError):
        changes(TicketInherited(THEIRS), replace(FOLLOWING, status="closed"))


def test_no_query_goes_round_the_lifecycle():
    """import-linter guards `kb.cases.writes`, but cannot see into SQL."""
    writing = re.compile(r"(?:UPDATE|INSERT INTO|DELETE FROM) (cases|tickets|reviews|fixes)\b")
    found = {
        (path.relative_to(ROOT).as_posix(), table)
        for folder in ("bot", "graph", "kb")
        for path in (ROOT / folder).rglob("*.py")
        for table in writing.findall(path.read_text())
        if path.name not in ("writes.py", "past_tickets.py")
    }
    assert found == {
        ("kb/cases/customers.py", "cases"),  # two records turn out to be one person's
        ("kb/cases/reviews.py", "reviews"),  # how far a worker has got with the paused turn
        ("bot/commands/evaluation/measures.py", "cases"),  # empties its scratch database
    }
