"""The sentence of a passage that answers a further question, if one plainly does."""

import re

from graph.knowledge.reranking.reranker import reranker_beside
from graph.language.embedding import Embedder

_PLAINLY_ANSWERS = -1  # the cross-encoder's score; a sentence that is only on the subject has -3
_MOST_SENTENCES = 12


async def answering_sentence(embedder: Embedder, question: str, passage: str) -> str | None:
    sentences = [each for each in re.split(r"(?<=\w\w[.!?]) +|\n", passage) if each.strip()]
    pairs = [(question, each) for each in sentences[:_MOST_SENTENCES]]
    scores = await reranker_beside(embedder.folder).score(pairs)
    if not scores or (best := max(scores)) < _PLAINLY_ANSWERS:
        return None
    return sentences[scores.index(best)]
