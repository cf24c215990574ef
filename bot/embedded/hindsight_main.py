"""Runs Hindsight's server with a log that holds no customer's text.

Even at the warning level its own messages quote queries, memories and database errors.
"""

import logging
import sys
import traceback
from importlib import import_module
from typing import Any

from bot.logs import describe_exception, describe_record


def textless_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
    record = logging.LogRecord(*args, **kwargs)
    # Hindsight mostly formats the exception that it is handling into the message.
    error = (record.exc_info or sys.exc_info())[1]
    cause = f"\n{describe_exception(error)}" if error else ""
    record.msg, record.args, record.exc_info = describe_record(record) + cause, (), None
    return record


if __name__ == "__main__":
    logging.setLogRecordFactory(textless_record)
    # In a few places it prints an exception itself, message and all.
    traceback.print_exc = lambda *_, **__: logging.error("")
    import_module("hindsight_api.main").main()
