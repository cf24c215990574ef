import json
import logging
import sys

import pytest
import structlog

from bot.logs import configure_logging

WORDS = "my kettle leaks"


@pytest.fixture
def logged(capsys):
    configure_logging("debug")

    def lines():
        output = capsys.readouterr()
        assert output.out == ""
        assert WORDS not in output.err
        return [json.loads(line) for line in output.err.splitlines()]

    return lines


def test_one_id_follows_our_events_and_a_librarys(logged):
    with structlog.contextvars.bound_contextvars(turn=7):
        structlog.get_logger().debug("routed", route="ticket")
        logging.getLogger("slack_bolt").warning("slow")

    ours, theirs = logged()
    assert (ours["event"], ours["route"], ours["turn"]) == ("routed", "ticket", 7)
    assert (theirs["library"], theirs["turn"]) == ("slack_bolt", 7)


def test_a_library_cannot_log_a_payload(logged):
    library = logging.getLogger("talkative")
    library.setLevel(logging.DEBUG)
    library.debug("received %s", WORDS)
    library.error("cannot send %s", WORDS, extra={"body": WORDS})
    library.error(f"cannot send {WORDS}")

    template, formatted = logged()
    assert template["event"].startswith("cannot send %s (test_logs.")
    assert formatted["event"].startswith("test_logs.test_a_library_cannot_log_a_payload:")


def test_an_exception_is_logged_by_type_and_stack(logged):
    try:
        raise ExceptionGroup(WORDS, [KeyError(WORDS)]) from ValueError(WORDS)
    except ExceptionGroup:
        structlog.get_logger().exception("turn failed")
        logging.getLogger("procrastinate").exception("job failed")
        sys.excepthook(*sys.exc_info())

    lines = logged()
    assert len(lines) == 3
    for line in lines:
        for expected in ("ExceptionGroup", "KeyError", "ValueError", "test_logs.py"):
            assert expected in line["exception"]


def test_events_below_the_level_are_dropped(logged):
    configure_logging("warning")
    structlog.get_logger().info("routed")

    assert logged() == []
