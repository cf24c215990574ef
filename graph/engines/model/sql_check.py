"""The parser that admits one SELECT over the article views. The role stands behind it."""

import logging

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from kb.knowledge.reader_role import SCHEMA

MAX_QUERY_CHARS = 2000

_VIEWS = ("articles", "examples")
_WRITES = (exp.DML, exp.DDL, exp.Command, exp.Into, exp.Lock)
# The functions that sqlglot models are portable ones with no effects, but these make much from
# little. PostgreSQL's own, such as set_config, it leaves anonymous: those need to be listed.
_INFLATING = (exp.Repeat, exp.Pad, exp.GenerateSeries)
_TEXT_SEARCH = (
    "phraseto_tsquery", "plainto_tsquery", "setweight", "to_tsquery", "to_tsvector", "ts_rank",
    "ts_rank_cd", "websearch_to_tsquery",
)  # fmt: skip

# Its warnings quote the query, which may quote the customer.
logging.getLogger("sqlglot").setLevel(logging.ERROR)


def refusal(query: str) -> str | None:
    """Why the query may not run, in words for the model, or None if it may."""
    if len(query) > MAX_QUERY_CHARS:
        return f"The query is longer than {MAX_QUERY_CHARS} characters."
    try:
        statements = sqlglot.parse(query, dialect="postgres")
    except (SqlglotError, RecursionError):
        return "The query is not valid PostgreSQL."
    match statements:
        case [exp.Select() | exp.SetOperation() as select] if not select.find(*_WRITES):
            return _foreign_table(select) or _foreign_function(select)
    return "Only one SELECT is allowed, and it may not write or lock."


def _foreign_table(select: exp.Query) -> str | None:
    if any(clause.recursive for clause in select.find_all(exp.With)):
        return "A recursive query is not allowed."
    known = {*_VIEWS, *(cte.alias.lower() for cte in select.find_all(exp.CTE))}
    for table in select.find_all(exp.Table):
        is_function = isinstance(table.this, exp.Func)
        if table.db.lower() not in ("", SCHEMA) or not (is_function or table.name.lower() in known):
            return f"Only the views {' and '.join(_VIEWS)} may be read."
    return None


def _foreign_function(select: exp.Query) -> str | None:
    for function in select.find_all(exp.Func):
        if isinstance(function, exp.Anonymous) and function.name.lower() not in _TEXT_SEARCH:
            return f"The function {function.name} is not allowed."
        if isinstance(function, _INFLATING):
            return "Functions that generate rows or padding are not allowed."
    return None
