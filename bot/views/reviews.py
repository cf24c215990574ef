"""A review: the prompt in the customer's thread, the full card for staff, and its dialog."""

from dataclasses import dataclass
from enum import StrEnum

from bot.views import blocks, cases
from bot.views.blocks import Block, Message
from bot.views.cases import CaseFile
from bot.views.text import mention, quote, snippet, when
from kb.replies import Reply
from kb.reviews import Reason, Review

REASONS: dict[Reason, str] = {
    "safety": "Safety hazard",
    "legal": "Legal threat",
    "repeat": "Repeated problem",
}


class Action(StrEnum):
    APPROVE = "review_approve"
    REJECT = "review_reject"
    DETAILS = "review_details"


@dataclass(frozen=True)
class UnderReview:
    review: Review
    draft: Reply
    file: CaseFile

    @property
    def reference(self) -> str:
        return snippet(self.file.ticket.reference, 60)


def review_buttons(review: Review, version: int) -> Block:
    value = [review.id, version]
    return blocks.actions(
        blocks.button("Approve", Action.APPROVE, value, "primary"),
        blocks.button("Reject", Action.REJECT, value, "danger"),
        blocks.button("Details", Action.DETAILS, value),
    )


def review_prompt(held: UnderReview, supervisors: tuple[str, ...]) -> Message:
    """The customer can read this, so it shows neither the draft, the reason nor the verdict."""
    review = held.review
    if review.status == "pending":
        text = f"{' '.join(map(mention, supervisors))} could you take a look at {held.reference}?"
        return Message(text, [blocks.section(text), review_buttons(review, held.draft.version)])
    who = mention(review.decided_by) if review.decided_by else "The team"
    text = f"{who} is handling this."
    return Message(text, [blocks.context(text)])


def review_card(held: UnderReview, supervisors: tuple[str, ...]) -> Message:
    review = held.review
    title = f"{REASONS[review.reason]} on {held.reference}"
    body = [*cases.story(held.file), *cases.replacement_advice(held.file), _draft(held)]
    if review.status == "pending":
        text = f"*{title}* needs a decision: {' '.join(map(mention, supervisors))}"
        return Message(
            text, [blocks.section(text), *body, review_buttons(review, held.draft.version)]
        )
    text = f"*{title}*: {_verdict(review)}"
    return Message(text, [blocks.section(text), *body])


def details_dialog(held: UnderReview) -> Block:
    review = held.review
    body = [
        blocks.section(f"*{REASONS[review.reason]}*"),
        *cases.story(held.file),
        *cases.replacement_advice(held.file),
    ]
    if review.status != "pending":
        return blocks.dialog(
            held.reference, [*body, _draft(held), blocks.context(_verdict(review))]
        )
    hint = "Approve sends this and escalates the ticket. Reject gives the ticket to you instead."
    draft = blocks.form_field("draft", "Draft reply", blocks.text_box(held.draft.text), hint)
    value = [review.id, held.draft.version]
    return blocks.form(held.reference, [*body, draft], "Save draft", Action.DETAILS, value)


def _draft(held: UnderReview) -> Block:
    return blocks.section(f"*Draft reply*\n{quote(held.draft.text, 2000)}")


def _verdict(review: Review) -> str:
    assert review.decided_at
    by = f" by {mention(review.decided_by)}" if review.decided_by else ""
    return f"{review.status.capitalize()}{by}, {when(review.decided_at)}"
