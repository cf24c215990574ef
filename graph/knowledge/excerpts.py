"""The sentence of a passage that bears on a further question."""

import re
from dataclasses import dataclass

from graph.knowledge.reranking.reranker import reranker_beside
from graph.language.attempts import steps_of
from graph.language.cues import is_question
from graph.language.embedding import Embedder
from graph.language.names import stems, words_shared
from graph.language.phrases import phrases, plain, sentences

_BEARS_ON_IT = 0.35  # the likeness of a question and a sentence
# Added for a word that they share, and that the first question lacked: "can they print?".
_A_NEW_WORD = 0.16
# The cross-encoder's scores. It is hard on a bare sentence, so these are low.
_ANSWERS, _MAY_ANSWER = -7.2, -10.6
_MOST_SENTENCES = 12
_LACKING = phrases(r"no|without|lost|(?:have|has|do|does)nt")  # what the sentence asks for
_NUMBER = re.compile(r"\d\d+")


@dataclass(frozen=True)
class Excerpt:
    text: str
    is_sure: bool


async def excerpt_for(
    embedder: Embedder, text: str, passage: str, first_question: str
) -> Excerpt | None:
    question = " ".join(filter(is_question, sentences(text)))
    lines = steps_of(passage)[:_MOST_SENTENCES]
    vectors = await embedder.embed([question, *lines])
    shared = [words_shared(question, " ".join(stems(e) - stems(first_question))) for e in lines]
    fit = vectors[1:] @ vectors[0] + [_A_NEW_WORD * bool(each) for each in shared]
    best = int(fit.argmax())
    sentence = lines[best]
    # Whoever repeats a sentence's figure or several of its words has read it already.
    is_quoted = shared[best] > 2 or {*_NUMBER.findall(question)} & {*_NUMBER.findall(sentence)}
    is_an_exception = any(
        _LACKING.search(plain(each)) and words_shared(each, sentence) for each in sentences(text)
    )
    if fit[best] < _BEARS_ON_IT or is_quoted or is_an_exception:
        return None
    [score] = await reranker_beside(embedder.folder).score([(question, sentence)]) or [_MAY_ANSWER]
    return (
        Excerpt(sentence, score >= _ANSWERS and shared[best] == 1) if score >= _MAY_ANSWER else None
    )
