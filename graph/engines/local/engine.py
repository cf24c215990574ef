"""The local engine: the way of one message through its models."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from graph.engines.learning import embedded_examples
from graph.engines.local import tone
from graph.engines.local.answers import as_answer, as_verdict
from graph.engines.local.categoriser import Categoriser
from graph.engines.local.classifier import Features
from graph.engines.local.continuity import Continuity
from graph.engines.local.dangers import danger_in
from graph.engines.local.foreign.reader import read_foreign
from graph.engines.local.gist import Gist, clauses_in
from graph.engines.local.holds import hints_in, hold_in
from graph.engines.local.intent import Purpose, purpose_of
from graph.engines.local.manner import manner_of, may_be_a_return
from graph.engines.local.shipped import Models, shipped_models
from graph.engines.local.spelling import Speller
from graph.engines.local.verdicts import asked_if_fixed, verdict_of
from graph.engines.reading import EarlierProblem, Hazard, Manner, Message, Reading
from graph.language.attempts import without_denials
from graph.language.cues import states_fault
from graph.language.embedding import Embedder, Vectors
from graph.language.phrases import plain, sentences, spoken
from graph.language.products import ailing_product, canonical_product, model_in, serial_in
from kb.cases import categories
from kb.db import Database
from kb.text import storable

# The models read this many sentences of a message; the rules for holds read all of it.
_SENTENCES_READ = 6
_OPENING_CHARACTERS = 2000
_LEADING_WORDS = 7
# So little text is judged in a few milliseconds. A thread would only fight the loop for the GIL.
_SHORT_CHARACTERS = 300
_NO_ALARM = {"sounds_cured", "all_well", "untroubled"}
_AWAIT_AN_ANSWER = ("question", "request", "status", "history", "last_time", "erasure")

Result = TypeVar("Result")


class LocalEngine:
    def __init__(self, embedder: Embedder, db: Database, models: Models) -> None:
        self._embedder = embedder
        self._db = db
        self._models = models
        self._continuity = Continuity(embedder, models.category)
        self._categoriser = Categoriser(models.faults, models.category, own=[])
        self._learnt: str | None = None
        self._refreshing = asyncio.Lock()

    @classmethod
    async def load(cls, embedder: Embedder, db: Database) -> "LocalEngine":
        await embedder.load()
        engine = cls(embedder, db, await shipped_models(embedder))
        await engine.refresh()
        return engine

    async def refresh(self) -> None:
        async with self._refreshing:
            async with self._db.connection() as conn:
                fingerprint = await categories.fingerprint(conn)
                if fingerprint == self._learnt:
                    return
                own = await embedded_examples(conn, self._embedder)
            self._categoriser = await asyncio.to_thread(
                Categoriser, self._models.faults, self._models.category, own
            )
            self._learnt = fingerprint

    async def read(self, message: Message, earlier: Sequence[EarlierProblem]) -> Reading:
        run = _here if len(message.text) < _SHORT_CHARACTERS else asyncio.to_thread
        if foreign := await run(partial(read_foreign, message, self._models.speller)):
            return await self._categorised(foreign, message.text) if foreign.is_unread else foreign
        passages = await run(partial(_passages, message.text, self._models.speller))
        clauses = clauses_in(passages[1:] or passages)
        vectors = await self._embedder.embed([*passages, *clauses])
        reading = await run(partial(self._judge, message, passages, clauses, vectors))
        same_as = await self._continuity.same_as(passages[0], reading, earlier)
        return replace(reading, same_as=same_as)

    def expect(self, text: str) -> None:
        passages = _passages(text, self._models.speller)
        self._embedder.expect([*passages, *clauses_in(passages[1:] or passages)])

    async def adds_detail(self, text: str, reading: Reading, to: EarlierProblem) -> bool:
        if reading.is_unread:
            return True  # the case's owner can tell
        return await self._continuity.adds_detail(reading.translation or text, reading, to)

    async def _categorised(self, unread: Reading, text: str) -> Reading:
        """A desk's past tickets teach its categories in whatever language they were written."""
        opening = [spoken(storable(text[:_OPENING_CHARACTERS]))]
        features = Features.of(opening, await self._embedder.embed(opening))
        return replace(unread, category=self._categoriser.category(features, False))

    def _judge(
        self, message: Message, passages: list[str], clauses: list[str], vectors: Vectors
    ) -> Reading:
        opening, as_written = passages[0], spoken(storable(message.text[:_OPENING_CHARACTERS]))
        texts = [*passages, *clauses]
        features, parts = Features.of(texts, vectors), slice(len(passages) > 1, None)
        is_a_reply = message.answering or message.after_fix
        said = self._models.gist_of(texts[parts], features[parts])
        if is_a_reply:
            said = self._models.as_a_reply(said, features[:1])
        compared = self._models.hold.compare(features[: len(passages)])
        intent_scores = dict(zip(passages, self._models.intent.scores_from(compared), strict=True))
        hold_scores = dict(zip(passages, self._models.hold.scores_from(compared), strict=True))
        hold, manner = hold_in(message.text, hold_scores, said), manner_of(opening, said)
        product = canonical_product(message.product) if message.product else _device_in(opening)

        def read(purpose: Purpose, *, is_reply: bool = False) -> Reading:
            purpose = _held(purpose, hold, passages) if hold else purpose
            complains = purpose.intent not in ("chatter", "fixed") and "sounds_cured" not in manner
            is_a_want = purpose.intent in ("request", "question") and not purpose.wants_person
            felt = tone.frustration(opening, said, is_a_want=is_a_want)
            frustration = max(felt, 2 * (hold == "legal"))
            awaits_answer = purpose.intent in _AWAIT_AN_ANSWER or purpose.wants_person
            is_back = purpose.intent == "chatter" and purpose.doubtful and may_be_a_return(opening)
            implied: dict[Manner, bool] = {
                "asks": awaits_answer,
                "is_back": is_back,
                "leads_with_device": _leads_with(product, opening),
            }
            return Reading(
                **vars(purpose),
                recurring=complains and tone.recurring(opening),
                manner=manner | {each for each, holds in implied.items() if holds},
                concerns=said.concerns,
                matter=said.matter,
                product=product,
                model=model_in(as_written),
                serial=serial_in(as_written),
                category=self._categoriser.category(
                    features[:1], purpose.vague, is_fault=purpose.intent == "problem"
                ),
                priority=tone.priority(opening, said, purpose.intent, hold),
                frustration=frustration if complains or is_reply else 0,
                hold=hold,
                danger=danger_in(opening),
                need=tone.need_in(opening, said, awaits_answer="asks" in manner),
                incident=said.incident if said.is_alarming or not manner & _NO_ALARM else None,
            )

        alone = purpose_of(opening, intent_scores, said, device_known=bool(message.product))
        if not is_a_reply:
            return read(alone)
        reply = _as_reply(message, alone, plain(opening), said)
        return replace(read(alone), as_reply=read(reply, is_reply=True))


def _as_reply(message: Message, alone: Purpose, words: str, said: Gist) -> Purpose:
    last_words = plain(message.answering or "")
    if not (message.after_fix or asked_if_fixed(last_words)):
        return as_answer(alone, words, last_words, said)
    reply = as_verdict(alone, words, verdict_of(words, last_words, said))
    return reply if message.after_fix else replace(reply, verdict=None)


def _held(purpose: Purpose, hold: Hazard, passages: list[str]) -> Purpose:
    """A hazard or a threat is a problem, whatever else the message is."""
    stated = purpose.intent == "problem" and not purpose.vague
    vague = hold == "legal" and not (stated and any(map(states_fault, passages)))
    return replace(purpose, intent="problem", doubtful=False, vague=vague, verdict=None)


def _device_in(text: str) -> str | None:
    """A device that was only restarted on the way is not the one at fault."""
    stated = without_denials(text)
    return ailing_product(stated if states_fault(stated) or "my" in plain(stated).split() else text)


def _leads_with(product: str | None, text: str) -> bool:
    return product is not None and product in " ".join(plain(text).split()[:_LEADING_WORDS])


async def _here(work: Callable[[], Result]) -> Result:
    return work()


def _passages(text: str, speller: Speller) -> list[str]:
    """The message's opening, then a few of its sentences: first those that hint at a hold."""
    words = spoken(storable(text))
    parts = list(dict.fromkeys(sentences(words)))
    if len(parts) > _SENTENCES_READ:
        parts.sort(key=hints_in, reverse=True)
    passages = [words[:_OPENING_CHARACTERS], *(parts[:_SENTENCES_READ] if len(parts) > 1 else [])]
    return [speller.corrected(passage) for passage in passages]
