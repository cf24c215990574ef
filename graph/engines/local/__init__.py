"""The engine that needs no key: embeddings, small models of our own examples, and rules."""

from graph.engines.local.engine import LocalEngine
from graph.engines.local.learning import teach
from kb.categories import Example

__all__ = ["Example", "LocalEngine", "teach"]
