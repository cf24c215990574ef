"""What other help desks call things. To read another's export, add it here.

A field of JSON is named by its path, as in `requester.email`.
"""

from dataclasses import dataclass

from kb.cases.tickets import Outcome
from kb.sheets.layouts import Layout


@dataclass(frozen=True, kw_only=True)
class TicketExport(Layout):
    comment: str = r"(?P<text>.*)"  # a pattern for the cell, which may also give `at` and `author`
    staff_id: str | None = None  # a pattern for those who are not customers
    markup: tuple[tuple[str, str], ...] = ()  # patterns, each with what takes its place


_JIRA_MARKUP = (
    (r"(?m)^(?:h[1-6]|bq)\. ", ""),
    (r"\{(?:noformat|quote|(?:code|color|panel)(?::[^{}]*)?)\}", ""),
    (r"![^\s!|]+(?: [^\s!|]+){0,9}\.(?i:png|jpe?g|gif|bmp|webp)(?:\|[^!\n]*)?!", ""),
    (r"\[~[^\[\]]+\]", ""),
    (r"\[([^\[\]|]+)\|(https?://[^\[\]|]+)(?:\|[^\[\]]*)?\]", r"\1 (\2)"),
    (r"(?m)^[#*]+ ", "- "),
    (r"(?<![\w*])\*([^\s*][^*\n]*)\*(?![\w*])", r"\1"),
    (r"\{\{([^{}\n]+)\}\}", r"\1"),
)
_JIRA = TicketExport(
    system="Jira",
    signs=("issue key", "summary"),
    columns={
        "reference": ["issue key"],
        "text": ["summary"],
        "description": ["description"],
        "customer": ["reporter email", "reporter"],
        "date": ["created"],
        "closed": ["resolved"],
        "updated": ["updated"],
        "stage": ["status category"],
        "status": ["status"],
        "outcome": ["resolution"],
        "priority": ["priority"],
        "reporter": ["reporter id", "reporter"],
        "assignee": ["assignee id", "assignee"],
    },
    lists={"comments": ["comment"]},
    comment=r"(?:(?P<at>[^;\n]*\d[^;\n]*);(?P<author>[^;\n]*);)?(?P<text>.*)",
    staff_id=r"(?!qm:).+",  # a portal's customers have qm: before their ids
    markup=_JIRA_MARKUP,
)
_FRESHDESK = TicketExport(
    system="Freshdesk",
    signs=("ticket id", "subject", "created time"),
    columns={
        "reference": ["ticket id"],
        "text": ["subject"],
        "description": ["description"],
        "customer": ["email", "requester email", "contact id"],
        "date": ["created time"],
        "closed": ["resolved time", "closed time"],
        "updated": ["last update time"],
        "status": ["status"],
        "priority": ["priority"],
    },
)
_ZENDESK_COLUMNS = {
    "reference": ["id"],
    "text": ["subject"],
    "description": ["description"],
    "customer": ["requester email", "requester.email", "via.source.from.address", "requester"],
    "product": ["product [list]"],
    "date": ["created at"],
    "closed": ["solved at", "dates.solved at", "metric set.solved at"],
    "updated": ["updated at"],
    "status": ["status"],
    "priority": ["priority"],
    "reporter": ["requester.id", "requester id"],
    "assignee": ["assignee.id", "assignee id"],
}
_ZENDESK_LISTS = {
    "tags": ["tags"],
    "comments": ["comments.body"],
    "comment_dates": ["comments.created at"],
    "comment_authors": ["comments.author id"],
    "comments_public": ["comments.public"],
}
_SERVICENOW = TicketExport(
    system="ServiceNow",
    signs=("number", "short description"),
    columns={
        "reference": ["number"],
        "text": ["short description"],
        "description": ["description"],
        "customer": ["caller id.email", "caller.email", "caller email", "email", "caller id"],
        "category": ["category"],
        "date": ["opened at", "opened", "sys created on", "created"],
        "closed": ["resolved at", "resolved", "closed at", "closed"],
        "updated": ["sys updated on", "updated"],
        "status": ["state", "incident state"],
        "outcome": ["close code", "resolution code"],
        "resolution": ["close notes", "resolution notes"],
        "priority": ["priority"],
    },
    lists={"notes": ["work notes", "comments", "additional comments", "comments and work notes"]},
)
TICKET_EXPORTS = (
    _JIRA,
    _FRESHDESK,
    _SERVICENOW,
    *(
        TicketExport(
            system="Zendesk",
            signs=("id", "subject", "status", requester),
            columns=_ZENDESK_COLUMNS,
            lists=_ZENDESK_LISTS,
        )
        for requester in ("requester", "requester id", "requester.id")
    ),
)
ARTICLE_EXPORTS = (
    Layout(
        system="Zendesk Guide",
        signs=("id", "title", "body", "draft"),
        columns={
            "id": ["id"],
            "title": ["title"],
            "fix": ["body"],
            "url": ["html url"],
            "draft": ["draft"],
            "readers": ["user segment id", "user segment ids"],
        },
    ),
)

# The columns that an error suggests for --map, the likeliest first.
LIKELY_FOR_TICKETS = {
    "text": ("summary", "subject", "title", "short description", "problem", "issue", "description"),
    "description": ("description", "details", "body"),
    "customer": ("email", "e-mail", "email address", "requester email", "requester", "reporter"),
    "reference": (
        "issue key",
        "key",
        "ticket id",
        "ticket number",
        "ticket",
        "number",
        "id",
        "ref",
    ),
    "date": ("created", "created at", "created on", "created time", "opened", "opened at"),
    "status": ("state",),
    "resolution": ("solution", "fix", "resolution notes"),
}
LIKELY_FOR_ARTICLES = {
    "id": ("number", "key", "article id"),
    "title": ("name", "subject", "question", "short description"),
    "fix": ("body", "answer", "solution", "content", "text", "description"),
}

# The words below are in lower case, with no punctuation but single spaces.
OPEN_WORDS = (
    *("new", "open", "opened", "reopened", "active", "assigned", "unassigned", "escalated"),
    *("progress", "pending", "hold", "waiting", "awaiting", "to do", "backlog", "unresolved"),
)
CLOSED_WORDS = ("closed", "resolved", "solved", "done", "complete", "completed")
# None: it ended, and nothing says that it was mended.
OUTCOMES: dict[Outcome | None, tuple[str, ...]] = {
    "fixed": (
        *("fixed", "done", "resolved", "solved", "completed"),
        *("solution provided", "workaround provided", "resolved by change", "resolved by problem"),
        *("resolved by request", "solved permanently", "solved work around"),
        *("solved remotely permanently", "solved remotely work around"),
    ),
    "no_fault": (
        *("no fault", "no fault found", "cannot reproduce", "cant reproduce", "not reproducible"),
        *("not solved not reproducible", "not a bug", "works as designed", "user error"),
    ),
    "declined": ("declined", "rejected", "wont do", "wont fix", "not solved too costly"),
    "duplicate": ("duplicate", "merged", "closed by merge"),
    "not_a_case": ("not a case", "invalid", "spam", "deleted"),
    "withdrawn": ("withdrawn", "canceled", "cancelled", "abandoned"),
    None: (
        *("no resolution provided", "known error", "incomplete", "closed incomplete"),
        *("closed skipped", "resolved by caller", "closed resolved by caller", "unresolved"),
    ),
}
PRIORITIES = {
    "urgent": ("urgent", "highest", "critical", "blocker"),
    "high": ("high", "major"),
    "low": ("low", "lowest", "minor", "trivial", "planning"),
}
