"""Storing one document with all that search needs, embedding only the passages that are new."""

import asyncio
import hashlib

from graph.knowledge.documents.reading import read
from graph.knowledge.documents.splitting import Piece, split
from graph.knowledge.documents.text import File, UnreadableError
from graph.knowledge.markdown import plain
from graph.language.embedding import MODEL, Embedder
from kb.db import Database
from kb.knowledge import documents, passage_index
from kb.knowledge.documents import Document
from kb.knowledge.passage_index import Passage

# Raise it when reading or splitting changes, so that the next sync reads every file again.
_VERSION = 1


def fingerprint(file: File) -> str:
    return f"{_VERSION} {MODEL} {hashlib.sha256(file.data).hexdigest()}"


async def index(db: Database, embedder: Embedder, location: str, file: File) -> bool:
    """Whether its passages changed. Search sees all of the old ones, or all of the new."""
    document, passages = await asyncio.to_thread(_prepared, location, file)
    async with db.connection() as conn:
        stored = await passage_index.ids_in(conn, location, file.name)
    new = [passage for passage in passages if passage.id not in stored]
    vectors = await embedder.embed([passage.text for passage in new])
    async with db.transaction() as conn:
        if document_id := await documents.save(conn, document):
            await passage_index.keep_only(conn, document_id, passages)
            await passage_index.add(conn, document_id, new, vectors)
    return stored != {passage.id for passage in passages}


def _prepared(location: str, file: File) -> tuple[Document, list[Passage]]:
    text = read(file)
    document = Document(location, file.name, text.title, file.url, fingerprint(file))
    passages = [_passage(document, piece) for piece in split(text) if plain(piece.text)]
    if not passages:
        raise UnreadableError("It has no text to answer from.")
    return document, list({passage.id: passage for passage in passages}.values())


def _passage(document: Document, piece: Piece) -> Passage:
    trail = " > ".join(dict.fromkeys([document.title, *piece.headings]))
    text = f"{trail}. {plain(piece.text)}"
    identity = repr((MODEL, document.collection, document.file, text, piece.answer))
    return Passage(
        id=f"doc-{hashlib.sha256(identity.encode()).hexdigest()[:20]}",
        heading=piece.headings[-1] if piece.headings else document.title,
        page=piece.page,
        text=text,
        answer=piece.answer,
    )
