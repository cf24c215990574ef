"""All that Tellonce asks of an issue tracker. Any call may raise OutsideError."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from graph.desk.tracking import Issue
from kb.cases.tickets import Outcome

# A comment that begins with this goes to the customer.
FOR_CUSTOMER = "#customer"


@dataclass(frozen=True)
class NewIssue:
    mark: str  # it must travel with the issue, for `find`
    reference: str
    title: str
    text: str
    priority: str
    thread_url: str | None


class Tracker(Protocol):
    async def check(self) -> str:
        """Says what will be made where, or raises UserError with a remedy. It writes nothing."""

    async def prepare(self, new: NewIssue) -> object:
        """The request that would make it. Kept apart so that its failures raise no doubt."""

    async def create(self, prepared: object) -> Issue:
        """Makes one attempt."""

    async def find(self, new: NewIssue, since: datetime) -> Issue | None:
        """The issue that an earlier attempt made, however lately."""

    async def read(self, issue_id: str) -> Issue:
        """As it is now, with its comments. One that `comment` wrote is never for the customer."""

    async def comment(self, issue_id: str, text: str) -> None:
        """For staff there alone."""

    async def close(self, issue_id: str, outcome: Outcome | None) -> None: ...

    async def reopen(self, issue_id: str) -> None: ...

    async def revised(self, within: timedelta) -> dict[str, str]:
        """For each issue that has changed lately, by id, a text that differs after each change."""

    async def aclose(self) -> None: ...
