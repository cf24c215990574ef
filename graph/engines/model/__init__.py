"""Reading and writing with any language model. Import it only when there is one: it is slow."""
