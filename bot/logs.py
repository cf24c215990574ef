"""Structured logs on standard error. They carry ids, never people's text or secrets."""

import logging
import sys
import traceback
from contextlib import suppress
from types import TracebackType

import structlog
from structlog.typing import Processor

from kb.errors import UserError


def configure_logging(level: str) -> None:
    """`level` is that of our own events. Libraries stay at warning: below it they log payloads."""
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.ExceptionRenderer(lambda info: describe_exception(info[1])),
            _renderer(),
        ],
        logger_factory=lambda *_: _StandardError(),
        wrapper_class=structlog.make_filtering_bound_logger(level),
    )
    libraries = _LibraryHandler(logging.WARNING)
    logging.basicConfig(handlers=[libraries], level=logging.WARNING, force=True)
    sys.excepthook = _log_crash


def describe_record(record: logging.LogRecord) -> str:
    """A library's log line, as its template and the place that logged it.

    A message that came without arguments may have been formatted already, so it is left out.
    """
    place = f"{record.module}.{record.funcName}:{record.lineno}"
    return f"{record.msg} ({place})" if record.args else place


def describe_exception(error: BaseException) -> str:
    """The type and stack of it and of its causes. A message can quote a row or a prompt."""
    parts, waiting, seen = [], [error], set()
    while waiting:
        current = waiting.pop()
        if id(current) in seen:
            continue
        seen.add(id(current))
        kind = type(current)
        detail = f": {current}" if isinstance(current, UserError) else ""
        stack = "".join(traceback.format_tb(current.__traceback__))
        parts.append(f"{kind.__module__}.{kind.__qualname__}{detail}\n{stack}")
        if cause := current.__cause__ or current.__context__:
            waiting.append(cause)
        if isinstance(current, BaseExceptionGroup):
            waiting.extend(current.exceptions)
    return "caused by ".join(parts).rstrip()


class _StandardError:
    """Looks up `sys.stderr` for each line, since progress bars and test runners replace it."""

    def write(self, line: str) -> None:
        # A full disk or a closed pipe must not fail the work that is being logged.
        with suppress(OSError):
            sys.stderr.write(f"{line}\n")

    debug = info = warning = error = critical = write


class _LibraryHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        level = logging.ERROR if record.levelno >= logging.ERROR else logging.WARNING
        error = record.exc_info[1] if record.exc_info else None
        structlog.get_logger().log(
            level, describe_record(record), library=record.name, exc_info=error
        )


def _renderer() -> Processor:
    if sys.stderr.isatty():
        return structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    return structlog.processors.JSONRenderer()


def _log_crash(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
    structlog.get_logger().critical("crashed", exc_info=error)
