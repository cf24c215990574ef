"""The sentence of a passage that answers a further question, if one seems to."""

import re
from dataclasses import dataclass

from graph.knowledge.reranking.reranker import reranker_beside
from graph.language.embedding import Embedder

_PLAINLY_ANSWERS, _MAY_ANSWER = -1, -6  # the cross-encoder's scores
_MOST_SENTENCES = 12


@dataclass(frozen=True)
class Excerpt:
    sentence: str
    is_sure: bool


async def answering_sentence(embedder: Embedder, question: str, passage: str) -> Excerpt | None:
    sentences = [each for each in re.split(r"(?<=\w\w[.!?]) +|\n", passage) if each.strip()]
    pairs = [(question, each) for each in sentences[:_MOST_SENTENCES]]
    scores = await reranker_beside(embedder.folder).score(pairs)
    if not scores or (best := max(scores)) < _MAY_ANSWER:
        return None
    return Excerpt(sentences[scores.index(best)], is_sure=best >= _PLAINLY_ANSWERS)
