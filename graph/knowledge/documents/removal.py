"""Taking documents out of the library, so that no sync brings them back."""

from graph.knowledge.documents.addresses import address_of, location_of, within
from kb.db import Connection, Database
from kb.errors import UserError
from kb.knowledge import collections, documents, passage_index


async def remove(db: Database, name: str) -> int:
    """`name` is a source, a part of one, or a file as it is listed. How many documents went."""
    async with db.transaction() as conn:
        listed = await documents.list_all(conn)
        addresses = [address_of(each.source, each.file) for each in listed]
        named = [at for each, at in zip(listed, addresses, strict=True) if each.file == name]
        if len(named) > 1:
            raise UserError(f"Several documents are {name!r}. Name one of {', '.join(named)}.")
        choices = [*named, name, location_of(name)] if name.strip("/") else []
        target = next((n for n in choices if any(within(at, n) for at in addresses)), None)
        if target is None:
            raise UserError(f"There is no document or source {name!r}. See `tellonce docs list`.")
        await _remove_all_at(conn, target)
    await passage_index.recount_terms(db)
    return sum(within(address, target) for address in addresses)


async def take_from_wider(conn: Connection, location: str) -> None:
    """Drops the copies that a folder or site around this collection has of its documents."""
    for wider in await collections.list_all(conn):
        if wider.location != location and within(location, wider.location):
            await _drop_within(conn, wider.location, location)


async def _remove_all_at(conn: Connection, address: str) -> None:
    for location in [each.location for each in await collections.list_all(conn)]:
        dropped = await _drop_within(conn, location, address)
        if dropped and not await documents.fingerprints(conn, location):
            await collections.remove(conn, location)
        elif dropped or within(address, location):
            await collections.keep_out(conn, location, address)


async def _drop_within(conn: Connection, location: str, address: str) -> int:
    files = await documents.fingerprints(conn, location)
    inside = [file for file in files if within(address_of(location, file), address)]
    await documents.drop(conn, location, inside)
    return len(inside)
