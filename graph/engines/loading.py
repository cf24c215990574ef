"""Making the engines. Everything outside this folder knows them by their protocols alone."""

from graph.engines.local import engine
from graph.engines.reading import LocalEngine
from graph.language.embedding import Embedder
from kb.db import Database


async def load_local(embedder: Embedder, db: Database) -> LocalEngine:
    return await engine.LocalEngine.load(embedder, db)
