"""What Jira Cloud's REST API, version 3, accepts in the requests that Tellonce makes.

Written from Atlassian's OpenAPI document and its description of the document format.
"""


def _only(required=(), **properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


def _list(items, **limits):
    return {"type": "array", "items": items, **limits}


_STRING = {"type": "string"}
_LINK = _only(["type", "attrs"], type={"const": "link"}, attrs=_only(["href"], href=_STRING))
_TEXT = _only(
    ["type", "text"],
    type={"const": "text"},
    text={"type": "string", "pattern": r"\A[^\n]+\Z"},
    marks=_list(_LINK),
)
_INLINE = {"oneOf": [_TEXT, _only(["type"], type={"const": "hardBreak"})]}
_PROPERTIES = _list(_only(["key", "value"], key=_STRING, value={}))
_BY_ID = _only(["id"], id=_STRING)

MOST_CHARACTERS = 32_767
DOCUMENT = _only(
    ["type", "version", "content"],
    type={"const": "doc"},
    version={"const": 1},
    content=_list(_only(["type"], type={"const": "paragraph"}, content=_list(_INLINE))),
)
SEARCH = _only(  # SearchAndReconcileRequestBean, which has no startAt
    ["jql"],
    jql=_STRING,
    fields=_list(_STRING),
    maxResults={"type": "integer", "maximum": 5000},
    nextPageToken=_STRING,
    expand=_STRING,
    properties=_list(_STRING, maxItems=5),
    fieldsByKeys={"type": "boolean"},
    reconcileIssues=_list({"type": "integer"}, maxItems=50),
)
CREATE = _only(["fields"], fields={"type": "object"}, properties=_PROPERTIES)
TRANSITION = _only(["transition"], transition=_BY_ID, fields={"type": "object"})
COMMENT = _only(["body"], body=DOCUMENT, properties=_PROPERTIES)


def value_of(field):
    """The shape of a value for a field, from its metadata."""
    kind = field["schema"]
    if kind["type"] == "array":
        return _list(value_of(field | {"schema": {"type": kind["items"]}}))
    if options := field.get("allowedValues"):
        keys = ("id", "key", "name", "value")
        return {"enum": [{key: each[key]} for each in options for key in keys if key in each]}
    if field["key"] == "description" or kind.get("custom", "").endswith("textarea"):
        return DOCUMENT
    if kind["type"] == "string":
        unbroken = r"\A\S+\Z" if field["key"] == "labels" else r"\A[^\n]+\Z"
        return {"type": "string", "maxLength": 255, "pattern": unbroken}
    return _BY_ID if kind["type"] == "user" else {"type": kind["type"]}
