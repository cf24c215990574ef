"""Reviews: the prompt in the customer's thread, the full card for staff, and their buttons."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from bot.context import Bot
from bot.features import transcripts
from bot.features.tickets import case_file
from bot.features.tickets.case_file import CaseFile, load_case_file
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Block, Message, Rendered, Unsaid
from bot.slack.markup import mention, quote, snippet, when
from graph.desk import drafts
from graph.desk import reviews as desk
from graph.desk.access import require_supervisor
from graph.desk.events import Logged, ReviewEnded
from graph.desk.lifecycle import GoneError
from graph.language.catalogue import phrase
from kb.cases import reviews
from kb.cases.reviews import Reason, Review
from kb.messaging import replies
from kb.messaging.outbox import Kind, Post
from kb.messaging.replies import Reply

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


def register(app: Registry) -> None:
    app.posts[Kind.REVIEW_PROMPT] = _prompt
    app.posts[Kind.REVIEW_CARD] = _card
    app.click(Action.APPROVE, partial(_decide, event=ReviewEnded("approved")))
    app.click(Action.REJECT, partial(_decide, event=ReviewEnded("rejected")))
    app.dialog(Action.DETAILS, _show_details, _save_draft, require_supervisor)


async def _decide(click: Interaction, event: ReviewEnded) -> None:
    review_id, version = click.value
    async with click.bot.db.transaction() as conn:
        life, _ = await desk.claim(conn, click.bot.office, review_id, version, click.user)
        await life.apply(event)


async def _show_details(click: Interaction) -> None:
    if (held := await _load(click.bot, click.value[0])) is None:
        raise GoneError
    await click.open(details_dialog(held))


async def _save_draft(form: Interaction) -> None:
    review_id, version = form.value
    async with form.bot.db.transaction() as conn:
        life, draft = await desk.claim(conn, form.bot.office, review_id, version, form.user)
        if await drafts.edit(conn, draft, form.field("draft")):
            await life.apply(Logged("edited_draft"))


async def _prompt(bot: Bot, post: Post) -> Rendered:
    held = await _load(bot, post.ref or 0)
    if held is None:
        return Unsaid.BLANK
    needless = held.review.status != "pending" or held.draft.message_deleted
    return Unsaid.BLANK if needless and not post.ts else review_prompt(held, bot.team.supervisors)


async def _card(bot: Bot, post: Post) -> Rendered:
    held = await _load(bot, post.ref or 0)
    return review_card(held, bot.team.supervisors) if held else Unsaid.BLANK


async def _load(bot: Bot, review_id: int) -> UnderReview | None:
    async with bot.db.connection() as conn:
        review = await reviews.get(conn, review_id)
        if review is None:
            return None
        draft = await replies.get(conn, review.draft_id)
        file = await load_case_file(conn, bot, review.ticket_id)
    return UnderReview(review, draft, file) if draft and file else None


def review_buttons(review: Review, version: int) -> Block:
    value = [review.id, version]
    details = blocks.button(phrase("button-details"), Action.DETAILS, value)
    return blocks.verdict_buttons(Action.APPROVE, Action.REJECT, value, details)


def review_prompt(held: UnderReview, supervisors: tuple[str, ...]) -> Message:
    """The customer can read this, so it shows neither the draft, the reason nor the verdict."""
    review = held.review
    if review.status == "pending":
        text = f"{mention(*supervisors)} {phrase('review-wanted', reference=held.reference)}"
        return blocks.message(text, review_buttons(review, held.draft.version))
    text = phrase("review-taken", who=review.decided_by and mention(review.decided_by))
    return Message(text, [blocks.context(text)])


def review_card(held: UnderReview, supervisors: tuple[str, ...]) -> Message:
    review = held.review
    title = f"{REASONS[review.reason]} on {held.reference}"
    body = [*case_file.story(held.file), *case_file.replacement_advice(held.file), _draft(held)]
    if review.status == "pending":
        text = f"*{title}* needs a decision: {mention(*supervisors)}"
        return blocks.message(text, *body, review_buttons(review, held.draft.version))
    text = f"*{title}*: {_verdict(review)}"
    if review.status == "approved" and held.draft.status == "discarded":
        text += ". The ticket was closed first, so nothing was sent."
    return blocks.message(text, *body)


def details_dialog(held: UnderReview) -> Block:
    review = held.review
    body = [
        blocks.section(f"*{REASONS[review.reason]}*"),
        *case_file.story(held.file),
        *case_file.replacement_advice(held.file),
        *map(blocks.actions, transcripts.buttons(held.file.dossier)),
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
    return blocks.section(f"*Draft reply*\n{quote(held.draft.text, 2900)}")


def _verdict(review: Review) -> str:
    assert review.decided_at
    by = f" by {mention(review.decided_by)}" if review.decided_by else ""
    return f"{review.status.capitalize()}{by}, {when(review.decided_at)}"
