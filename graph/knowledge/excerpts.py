"""The sentences of a passage that bear on a further question."""

from dataclasses import dataclass

from graph.knowledge.reranking.reranker import reranker_beside
from graph.language.attempts import steps_of
from graph.language.embedding import Embedder
from graph.language.names import stems, words_shared

_BEARS_ON_IT = 0.35  # the likeness of a question and a sentence
# Added for a word that they share, and that the first question lacked: "can they print?".
_A_NEW_WORD = 0.28
_PLAINLY_ANSWERS = -1  # the cross-encoder's score; a sentence that is only on the subject has -3
_MOST_SENTENCES = 12


@dataclass(frozen=True)
class Excerpt:
    text: str
    is_sure: bool


async def excerpt_for(
    embedder: Embedder, question: str, passage: str, first_question: str
) -> Excerpt | None:
    sentences = steps_of(passage)[:_MOST_SENTENCES]
    vectors = await embedder.embed([question, *sentences])
    new_words = [" ".join(stems(each) - stems(first_question)) for each in sentences]
    bonus = [_A_NEW_WORD * bool(words_shared(question, each)) for each in new_words]
    fit = vectors[1:] @ vectors[0] + bonus
    # The nearest is often the rule, and the next its exception.
    nearest = sorted(at for at in fit.argsort()[-2:] if fit[at] >= _BEARS_ON_IT)
    if not nearest:
        return None
    text = " ".join(sentences[at] for at in nearest)
    scores = await reranker_beside(embedder.folder).score([(question, text)]) or []
    return Excerpt(text, is_sure=any(score >= _PLAINLY_ANSWERS for score in scores))
