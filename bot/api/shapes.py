"""What the API takes and gives. These both check a request and describe it in the document."""

from typing import Annotated, Any, Literal, Self, get_type_hints

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model, model_validator

from bot.slack.blocks import INPUT_LIMIT
from bot.slack.inbound import fit_to_store
from graph.priorities import Priority
from kb.cases.tickets import Outcome
from kb.reports.ticket_list import JSON_KEYS, ListedTicket
from kb.text import storable

MAX_BODY_BYTES = 128 * 1024
_REPORT_CHARACTERS = 10_000

_NOT_BLANK = r"[^\x00-\x20]"
_AS_TYPED_IN_A_DIALOG = AfterValidator(lambda text: fit_to_store(text).strip())

UserId = Annotated[str, Field(pattern=r"^[UW][A-Z0-9_]{1,30}$", description="A Slack user id")]
Name = Annotated[str, Field(max_length=320), AfterValidator(storable)]
Words = Annotated[str, Field(pattern=_NOT_BLANK, max_length=INPUT_LIMIT), _AS_TYPED_IN_A_DIALOG]
Report = Annotated[
    str, Field(pattern=_NOT_BLANK, max_length=_REPORT_CHARACTERS), _AS_TYPED_IN_A_DIALOG
]


class Given(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt filter must not list every ticket


class Listing(Given):
    status: Literal["open", "closed"] | None = None
    customer: Name | None = Field(default=None, description="A user id or an email address")
    assignee: Name | None = None
    priority: Priority | None = None
    category: Name | None = None
    limit: int = Field(default=50, ge=1, le=200)
    cursor: str | None = Field(default=None, pattern=r"^[0-9]{1,18}$", description="A page's next")


class Deed(Given):
    by: UserId | None = Field(default=None, description="The member of staff; else the bot")


class Opening(Deed):
    customer: UserId
    text: Report
    priority: Priority | None = Field(default=None, description="Else it is judged from the text")


class Note(Deed):
    text: Words = Field(description="Only staff see it")


class Assignment(Deed):
    assignee: UserId


class Closing(Deed):
    model_config = ConfigDict(
        json_schema_extra={
            "anyOf": [
                {"properties": {"message": {"type": "string"}}, "required": ["message"]},
                {"properties": {"outcome": {"const": "not_a_case"}}},
            ]
        }
    )

    outcome: Outcome
    message: Words | None = Field(default=None, description="It is sent to the customer")
    note: Words | None = Field(default=None, description="Only staff see it")

    @model_validator(mode="after")
    def _says_what_was_done(self) -> Self:
        if self.message is None and self.outcome != "not_a_case":
            raise ValueError("a message is required, unless the outcome is not_a_case")
        return self


_LISTED: dict[str, Any] = get_type_hints(ListedTicket)
Ticket = create_model("Ticket", **{key: _LISTED[key] for key in JSON_KEYS})


class Page(BaseModel):
    items: list[Ticket]  # type: ignore[valid-type]
    next: str | None


class Problem(BaseModel):
    error: str
