"""The classifiers that are fitted to the shipped examples, and so are the same for every shop."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from threadpoolctl import threadpool_limits

from graph.engines.local import concerns, gist
from graph.engines.local.categoriser import TUNING
from graph.engines.local.classifier import Classifier, Features, Tuning
from graph.engines.local.corpus import Corpus, example_texts, load_corpus
from graph.engines.local.gist import Gist
from graph.engines.local.spelling import Speller
from graph.language.embedding import Embedder


@dataclass(frozen=True)
class Models:
    faults: Corpus
    category: Classifier
    intent: Classifier
    hold: Classifier  # its examples end with those of `intent`, so one comparison serves both
    verdict: Classifier
    standing: Classifier  # likewise with those of `verdict`
    gist: Classifier
    concern: Classifier
    speller: Speller

    @classmethod
    def fit(cls, corpora: Mapping[str, Corpus]) -> "Models":
        faults, talk = corpora["faults"], corpora["talk"]
        intents = {"unknown": "vague", "request": "request", "question": "question"}
        reports = faults.renamed(intents, others="problem")
        categories = faults.renamed({"question": "request"})
        replies = talk.only({"fixed": "worked", "not_fixed": "failed"})
        verdicts = corpora["verdicts"] + replies
        as_standings = verdicts.renamed({"worked": "fine", "failed": "trouble"}, others="neutral")
        harmless = (faults + talk).renamed({}, others="none")
        return cls(
            categories,
            category=categories.fit_once(TUNING),
            intent=(reports + talk).fit_once(Tuning(smoothing=0.3, cue_weight=1.2)),
            hold=(corpora["holds"] + harmless).fit_once(Tuning(smoothing=0.3)),
            verdict=verdicts.fit_once(Tuning(smoothing=0.3, cue_weight=0.7)),
            standing=(corpora["standings"] + as_standings).fit_once(gist.TUNING),
            gist=corpora["clauses"].fit_once(gist.TUNING),
            concern=corpora["concerns"].fit_once(concerns.TUNING),
            speller=Speller(example_texts()),
        )

    def gist_of(self, parts: list[str], features: Features) -> Gist:
        scored = dict(zip(parts, self.gist.scores(features), strict=True))
        return Gist(scored, concerns=concerns.concerns_in(parts, self.concern.scores(features)))

    def as_a_reply(self, said: Gist, whole: Features) -> Gist:
        compared = self.standing.compare(whole)
        [verdict], [standing] = (e.scores_from(compared) for e in (self.verdict, self.standing))
        return replace(said, as_verdict=verdict, standing=standing)


_fitted: WeakKeyDictionary[Embedder, Models] = WeakKeyDictionary()


async def shipped_models(embedder: Embedder) -> Models:
    if embedder not in _fitted:
        # Turns already run side by side, and BLAS's own threads would spin between small products.
        await asyncio.to_thread(threadpool_limits, 1, "blas")
        names = ("faults", "talk", "holds", "verdicts", "standings", "clauses", "concerns")
        corpora = {name: await load_corpus(name, embedder) for name in names}
        _fitted[embedder] = await asyncio.to_thread(Models.fit, corpora)
    return _fitted[embedder]
