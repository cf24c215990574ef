"""Documents while the bot serves: files from supervisors, sites' daily sync, and the re-ranker.

`add_and_sync` is imported late, since it loads the parsers.
"""

import asyncio
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from bot.context import Bot
from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks, files
from bot.slack.blocks import Message, Rendered, Unsaid
from bot.slack.markup import escape, snippet
from graph.desk.access import RefusedError, require_supervisor
from graph.knowledge.documents import limits
from graph.knowledge.documents.text import UnreadableError
from graph.knowledge.reranking.reranker import reranker_beside
from kb.knowledge import collections, sources, uploads
from kb.knowledge.uploads import Upload
from kb.messaging import outbox
from kb.messaging.outbox import Kind, Post
from kb.text import counted

if TYPE_CHECKING:
    from graph.knowledge.documents.syncing import Outcome

_ADD_PUBLIC, _ADD_INTERNAL = "document_add_public", "document_add_internal"
_CAUSES_NAMED = 5


def register(app: Registry) -> None:
    app.every(2, partial(_add_chosen, app.bot))
    app.every(5, partial(_preload_reranker, app.bot))
    app.every(600, partial(_sync_sites, app.bot))
    app.posts[Kind.UPLOAD] = _card
    app.click(_ADD_PUBLIC, partial(_choose, internal=False), require_supervisor)
    app.click(_ADD_INTERNAL, partial(_choose, internal=True), require_supervisor)


async def _preload_reranker(bot: Bot) -> None:
    async with bot.db.connection() as conn:
        stock = await sources.stock(conn)
    if stock.passages:
        await reranker_beside(bot.embedder.folder).load()


async def _sync_sites(bot: Bot) -> None:
    async with bot.db.connection() as conn:
        known = await collections.list_all(conn)
    if any(each.kind == "site" for each in known):
        await _load_parsers()
        from graph.knowledge.documents.add_and_sync import sync_due_sites

        await sync_due_sites(bot.db, bot.embedder, bot.now())


async def _load_parsers() -> None:
    """Off the loop, which has acknowledgements to give."""
    await asyncio.to_thread(import_module, "graph.knowledge.documents.add_and_sync")


async def _choose(click: Interaction, internal: bool) -> None:
    async with click.bot.db.transaction() as conn:
        if not await uploads.choose(conn, click.value, internal):
            raise RefusedError("This file has been dealt with already. Nothing has changed.")
        await outbox.refresh(conn, Kind.UPLOAD, click.value)


async def _add_chosen(bot: Bot) -> None:
    while upload := await _next_upload(bot):
        try:
            result = _told(await _added(bot, upload))
        except UnreadableError as error:
            result = f"Nothing was added. {error}"
        async with bot.db.transaction() as conn:
            await uploads.finish(conn, upload.id, result)
            await outbox.refresh(conn, Kind.UPLOAD, upload.id)


async def _next_upload(bot: Bot) -> Upload | None:
    async with bot.db.connection() as conn:
        return await uploads.lease(conn)


async def _added(bot: Bot, upload: Upload) -> "Outcome":
    data = await files.document(bot.slack, upload.file_id, limits.FILE_BYTES, limits.check_size)
    if data is None:
        raise UnreadableError("Slack would not hand it over. Send it again.")
    await _load_parsers()
    from graph.knowledge.documents.add_and_sync import add_file

    return await add_file(bot.db, bot.embedder, upload.name, data, bool(upload.internal))


def _told(outcome: "Outcome") -> str:
    causes = [f"Left out {each.name}: {each.cause}" for each in outcome.refused[:_CAUSES_NAMED]]
    if more := outcome.refused[_CAUSES_NAMED:]:
        causes.append(f"Left out {len(more):,} more.")
    if outcome.failure:
        return "\n".join(["Nothing was added.", *(causes or [outcome.failure])])
    audience = "colleagues only" if outcome.internal else "everyone"
    return "\n".join(
        [f"Added {counted(len(outcome.present), 'document')} for {audience}.", *causes]
    )


async def _card(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        upload = await uploads.get(conn, post.ref or 0)
    return _upload_card(upload) if upload else Unsaid.BLANK


def _upload_card(upload: Upload) -> Message:
    name = f"*{snippet(upload.name, 150)}*"
    if upload.result:
        return blocks.message(f"{name}\n{escape(upload.result)}")
    if upload.internal is not None:
        return blocks.message(f"Reading {name}…")
    return blocks.message(
        f"Shall I answer from {name}? An internal document is never quoted to outsiders.",
        blocks.actions(
            blocks.button("Add for everyone", _ADD_PUBLIC, upload.id),
            blocks.button("Add as internal", _ADD_INTERNAL, upload.id),
        ),
    )
