"""Whether a report is of a known outage: it must name the service, and mean the same fault.

A signature cannot tell "email is down" from "my email signature is wrong", since both have one
symptom. So where a service is out of use, a small classifier says whether the report means that.
"""

import asyncio
from collections.abc import Sequence

from graph.engines.local.classifier import Classifier, Features, Tuning, best
from graph.engines.local.corpus import load_corpus
from graph.engines.signatures import Signer
from graph.language import services
from graph.language.embedding import Embedder
from graph.language.faults import embed_faults, fault_words
from graph.language.products import product_in, same_kind
from kb.desk.outages import Outage

_TUNING = Tuning(smoothing=0.5)
_SAME_FAULT = 0.6
_READ_CHARACTERS = 600


class OutageMatcher:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._signer = Signer(embedder)
        self._availability: Classifier | None = None

    async def match(self, report: str, outages: Sequence[Outage]) -> Outage | None:
        """The latest that fits."""
        for outage in reversed(outages):
            if await self.is_of(report[:_READ_CHARACTERS], outage.what):
                return outage
        return None

    async def is_of(self, report: str, what: str) -> bool:
        names = services.names_in(what)
        if not (services.is_named(names, report) and same_kind(*map(product_in, (report, what)))):
            return False
        theirs, ours = await self._signer.sign([report, what])
        if theirs.error_code and ours.error_code:
            return theirs.error_code == ours.error_code
        said = [services.without_names(names, text) for text in (report, what)]
        cannot_use, is_down = await self._mean_down(said)
        return cannot_use if is_down else float(theirs.vector @ ours.vector) >= _SAME_FAULT

    async def _mean_down(self, texts: list[str]) -> list[bool]:
        if self._availability is None:
            corpus = await load_corpus("availability", self._embedder)
            self._availability = await asyncio.to_thread(corpus.fit, _TUNING)
        meanings = await embed_faults(self._embedder, texts)
        features = Features.of([fault_words(text) for text in texts], meanings)
        return [best(scores) == "down" for scores in self._availability.scores(features)]
