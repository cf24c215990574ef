"""A text as a description of a fault alone. With the device named, all its faults look alike."""

import re
from collections.abc import Sequence

import numpy as np

from graph.language.codes import without_models
from graph.language.embedding import Embedder, Vectors
from graph.language.phrases import MENTION
from graph.language.products import without_devices

# Words that pull a message's embedding away from the fault, and towards every other message.
_PADDING = re.compile(
    r"(?:\b(?:(?:hi|hello|hey|good (?:morning|afternoon|evening))(?: (?:there|team|all|everyone))?"
    r"|hope you(?: are|['’]re) (?:all |doing )?well|sorry to (?:bother|trouble) you(?:,? but)?"
    r"|(?:can|could) (?:you|someone|anyone) (?:please )?(?:help(?: me)?|take a look)"
    r"|please(?: help(?: me)?)?|any (?:ideas?|advice|suggestions)|what (?:should|can) i do"
    r"|(?:many )?thank(?:s| you)(?: in advance)?|cheers|(?:kind |best )?regards"
    r"|(?:i )?(?:got|bought) (?:it|them) from you(?: (?:in|on|last) (?:the )?\w+)?"
    r"|(?:(?:it|this) (?:started|began)|since) (?:yesterday|today|(?:this|last) \w+)"
    rf")\b|{MENTION}|https?://\S+)[,.!?]*",
    re.IGNORECASE,
)


def without_padding(text: str) -> str:
    return _PADDING.sub("", text).strip()


def fault_words(text: str) -> str:
    return _rewritten(text, device=" ")


async def embed_faults(embedder: Embedder, texts: Sequence[str]) -> Vectors:
    """Unit rows, each the mean of two readings.

    Leaving the device out tells faults apart best, but breaks the sentence. Calling it "device"
    keeps paraphrases close. The two are one text, embedded once, when no device is named.
    """
    both = await embedder.embed(fault_readings(texts))
    summed = both[: len(texts)] + both[len(texts) :]
    unit: Vectors = summed / np.linalg.norm(summed, axis=1, keepdims=True)
    return unit


def fault_readings(texts: Sequence[str]) -> list[str]:
    return [*map(fault_words, texts), *map(_with_any_device, texts)]


def _with_any_device(text: str) -> str:
    return re.sub(r"device(?: ?device)+", "device", _rewritten(text, device="device"))


def _rewritten(text: str, device: str) -> str:
    return without_devices(without_models(without_padding(text), device), device) or text
