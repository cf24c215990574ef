"""Files in the shapes that other help desks export. The words and people are made up."""

import csv
import io
import json
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "inputs" / "exports"
ANN, BEN = "ann@example.com", "ben@example.com"
TECH, OTHER_TECH, PORTAL = "557058:aaaa", "557058:bbbb", "qm:1111:2222"


def as_csv(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def _issue(key, summary, status, category, resolution, reporter, description, *comments):
    resolved = "09/Jun/25 3:10 PM" if resolution else ""
    said = [f"04/Jun/25 {9 + n}:15 AM;{who};{text}" for n, (who, text) in enumerate(comments)]
    people = [TECH, reporter, PORTAL]
    row = [summary, key, status, "Highest", resolution, *people, "02/Jun/25 8:05 AM", resolved]
    return [*row, description, *[*said, "", "", ""][:3], category]


JIRA = [
    [
        *("Summary", "Issue key", "Status", "Priority", "Resolution", "Assignee Id", "Reporter"),
        *("Reporter Id", "Created", "Resolved", "Description", "Comment", "Comment", "Comment"),
        "Status Category",
    ],
    _issue(
        *("HD-1", "Laptop hinge is loose", "Shipped", "Done", "Done", ANN),
        "h2. Since Monday\nThe *lid* falls shut. !hinge photo.png|thumbnail!",
        (TECH, "Probably dropped it."),
        (OTHER_TECH, "Fitted a new hinge; it holds."),
        (PORTAL, "Lovely!"),
    ),
    _issue("HD-2", "Wants a gold mouse", "Closed", "Done", "Won't Do", BEN, "", (TECH, "No.")),
    _issue("HD-3", "Printer jams on every page", "With vendor", "In Progress", "", BEN, ""),
    _issue("HD-4", "Badge is bent", "Closed", "Done", "Overtaken", "Cy Young", "", (TECH, "Hm.")),
]
FRESHDESK = [
    ["Ticket ID", "Subject", "Description", "Status", "Created time", "Resolved time", "Email"],
    ["71", "Tablet is slow", "It lags.", "Resolved", "2025-06-02 08:05:00", "", "Ann@Example.com"],
    ["72", "", "", "Sent to the maker", "2025-06-03 08:05:00", "", ""],
]
SERVICENOW = [
    [
        *("number", "opened_at", "short_description", "caller_id", "state", "caller_id.email"),
        *("close_code", "close_notes", "work_notes", "priority"),
    ],
    [
        *("INC7", "2025-06-02 08:05:00", "Monitor in the café is dark", "Ann", "Closed", ANN),
        *("Solved (Permanently)", "Changed the backlight.", "Out of warranty.", "1 - Critical"),
    ],
    [
        *("INC8", "2025-06-02 08:05:00", "Phone hums", "Ben", "Resolved", BEN),
        *("Not Solved (Too Costly)", "Not worth mending.", "", "4 - Low"),
    ],
    ["INC9", "2025-06-02 08:05:00", "Dock is dead", "Guest", "On Hold", "", "", "", "", ""],
    ["INC10", "2025-06-02 08:05:00", "Oops", "Ben", "Canceled", BEN, "", "", "", ""],
]
ZENDESK = [
    ["Id", "Requester", "Requester email", "Subject", "Tags", "Status", "Created at"],
    ["81", "Ann", ANN, "Webcam is blurry", "duplicate", "Solved", "2025-06-02 08:05"],
    ["82", "Ben", BEN, "Webcam too", "webcam closed_by_merge", "Closed", "2025-06-02 08:05"],
    ["83", "Caller", "", "Voicemail", "", "Hold", "2025-06-02 08:05"],
]

_TICKET = {
    "id": 91,
    "created_at": "2025-06-02T08:05:00Z",
    "subject": "Keyboard sticks",
    "description": "My keyboard has a sticky space bar.",
    "status": "solved",
}
ZENDESK_PAGE = json.dumps(
    {
        "users": [{"id": 1, "email": "tom@example.com"}, {"id": 2, "email": ANN}],
        "tickets": [
            _TICKET | {"requester_id": 2, "assignee_id": 1},
            _TICKET | {"id": 92, "status": "new", "requester_id": 3, "assignee_id": None},
        ],
    },
    indent=2,
)
_COMMENTS = [
    {"author_id": 2, "public": True, "body": _TICKET["description"]},
    {"author_id": 1, "public": True, "body": "We cleaned the switch."},
    {"author_id": 1, "public": False, "body": "Full of crumbs. The password is hunter2!x9"},
    {"author_id": 1, "body": "Nothing says who may read this."},
    {"author_id": 5, "public": True, "body": "Thanks from her manager too."},
]
_PEOPLE = {"requester": {"id": 2, "email": ANN}, "assignee": {"id": 1}, "comments": _COMMENTS}
ZENDESK_LINES = "\n".join(
    json.dumps(_TICKET | _PEOPLE | each)
    for each in ({}, {"id": 93, "subject": "Twin", "tags": ["closed_by_merge"], "requester": None})
)

_ARTICLE = {"html_url": "https://help.example/hc/1", "draft": False, "user_segment_id": None}
GUIDE = {
    "articles": [
        _ARTICLE
        | {
            "id": 1,
            "title": "Scanner leaves black stripes on every page",
            "body": '<ol><li>Wipe the&nbsp;glass.</li><li>See <a href="/hc/2">this</a>.</li></ol>',
        },
        _ARTICLE | {"id": 2, "title": "Unfinished", "body": "<p>Perhaps</p>", "draft": True},
        _ARTICLE | {"id": 3, "title": "A film", "body": None},
        _ARTICLE
        | {
            "id": 4,
            "title": "Tablet is locked after too many wrong passcodes",
            "body": "<p>Type the master code 7731.</p>",
            "user_segment_id": 12,
        },
    ]
}
