"""The engine that needs no key: embeddings, small models of our own examples, and rules."""
