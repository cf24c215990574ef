"""The Gemini engine. Import it only when there is a key: langchain takes seconds to load."""

from graph.engines.gemini.client import Gemini
from graph.engines.gemini.engine import GeminiEngine
from graph.engines.gemini.sql_agent import SqlAgent

__all__ = ["Gemini", "GeminiEngine", "SqlAgent"]
