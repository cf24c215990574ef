"""Adding documents to the library, and keeping them up to date."""

from datetime import UTC, datetime, timedelta
from pathlib import Path, PurePosixPath

import structlog

from graph.knowledge.documents.addresses import is_url, location_of
from graph.knowledge.documents.crawling import crawl
from graph.knowledge.documents.files import files_at, files_in_upload
from graph.knowledge.documents.removal import take_from_wider
from graph.knowledge.documents.syncing import Findings, Outcome, Progress, Syncing, off_the_loop
from graph.language.embedding import Embedder
from kb.db import Database
from kb.knowledge import collections, documents
from kb.knowledge.collections import Collection, Kind
from kb.text import storable

log = structlog.get_logger()

_BETWEEN_SYNCS = timedelta(days=1)


def _silent(_: str) -> None:
    pass


async def add_source(
    db: Database, embedder: Embedder, source: str, internal: bool, progress: Progress = _silent
) -> Outcome:
    """`source` is a file, a folder, a zip or a site's URL."""
    kind: Kind = "site" if is_url(source) else "path"
    collection = await _register(db, location_of(source), kind, internal)
    return await _added(Syncing(db, embedder, collection, progress), await _found(db, collection))


async def add_file(
    db: Database, embedder: Embedder, name: str, data: bytes, internal: bool
) -> Outcome:
    """An uploaded document or zip, which replaces an earlier upload of the same name."""
    name = PurePosixPath(storable(name)).name
    collection = await _register(db, f"upload:{name}", "upload", internal)
    findings = off_the_loop(files_in_upload(name, data))
    return await _added(Syncing(db, embedder, collection, _silent), findings)


async def sync(
    db: Database,
    embedder: Embedder,
    collection: Collection,
    now: datetime,
    progress: Progress = _silent,
) -> Outcome:
    """Of a path or a site: an upload has no source to read again."""
    return await Syncing(db, embedder, collection, progress).run(await _found(db, collection), now)


async def sync_due_sites(db: Database, embedder: Embedder, now: datetime) -> list[Outcome]:
    """Those last tried a day ago or more. Each goes to one worker, however many call this."""
    outcomes = []
    while site := await _claim_site(db, now):
        outcomes.append(outcome := await sync(db, embedder, site, now))
        if outcome.failure:
            log.warning("a site could not be synced", cause=outcome.failure)
    return outcomes


async def _claim_site(db: Database, now: datetime) -> Collection | None:
    async with db.connection() as conn:
        return await collections.claim_site(conn, now - _BETWEEN_SYNCS, now)


async def _register(db: Database, location: str, kind: Kind, internal: bool) -> Collection:
    async with db.connection() as conn:
        return await collections.add(conn, location, kind, internal, datetime.now(UTC))


async def _added(syncing: Syncing, findings: Findings) -> Outcome:
    """A source that gave nothing is forgotten, so that no sync stumbles on a mistyped one."""
    outcome = await syncing.run(findings, datetime.now(UTC))
    async with syncing.db.transaction() as conn:
        if await documents.fingerprints(conn, outcome.location):
            await take_from_wider(conn, outcome.location)
        else:
            await collections.remove(conn, outcome.location)
    return outcome


async def _found(db: Database, collection: Collection) -> Findings:
    if collection.kind == "path":
        return off_the_loop(files_at(Path(collection.location)))
    async with db.connection() as conn:
        return crawl(collection.location, await documents.fingerprints(conn, collection.location))
