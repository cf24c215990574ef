"""The turn's one call to a model, with memory and knowledge fetched first."""

import re
from collections.abc import Sequence
from dataclasses import replace

from graph.engines.consultation import Opinion, Passage, Situation
from graph.engines.reading import Message, Reading
from graph.language.phrases import plain, spoken
from graph.linking.nearness import language_so_far
from graph.services import Chat, Judge
from graph.state import Consultation, Contact, Recollection
from graph.turn.shelf import Shelf, question_in
from graph.turn.situation import situation_of
from graph.turn.splitting import may_split

Consulted = list[tuple[Contact, Consultation | None]]

_EMOJI_NAME = re.compile(r":[\w+-]+:")
_THANKS = re.compile(
    r"(?:(?:ok|okay|many|great) )?(?:thanks|thank you|thx|ty|ta|cheers)"
    r"(?: (?:a lot|so much|very much|again|all|everyone|team))?"
)


async def consult(
    judge: Judge, chat: Chat | None, contact: Contact, parts: list[Contact], known: Recollection
) -> Consulted:
    """Each ask, with what the model made of it. `parts` are the local engine's asks."""
    unaided: Consulted = [(part, None) for part in parts]
    if judge.adviser is None or not _is_worth_a_call(contact):
        return unaided
    language = language_so_far(contact, known, judge.burst_seconds)
    messages = [Message(part.text, part.product, language=language) for part in parts]
    readings = [await judge.local.read(message, []) for message in messages]
    if any(map(_needs_no_model, readings)):
        return unaided
    shelf = Shelf(judge, chat, contact, known)
    for part, reading in zip(parts, readings, strict=True):
        shelf = await shelf.stocked(question_in(part.text, reading), reading.product)
    if subject := shelf.subject():  # a follow-up is most often about the page that was just given
        shelf = await shelf.stocked(subject, None)
    situation, shown = await situation_of(judge, contact, known)
    images = await chat.images(contact.files) if chat else []
    situation = replace(situation, images=images, language=readings[0].language)
    opinion = await judge.adviser.consult(_with_passages(situation, shelf))
    if opinion and (english := opinion.search_again_for):
        before, shelf = shelf, await shelf.stocked(english, None)
        if shelf.pages.keys() - before.pages.keys():
            opinion = await judge.adviser.consult(_with_passages(situation, shelf)) or opinion
    if opinion is None:
        return unaided
    split = _as_the_model_splits(contact, opinion, readings)
    views = opinion.views(len(split or parts), as_it_split=bool(split))
    return [
        (part, Consultation(view, shelf.searches, shelf.pages, shown, is_alone=len(views) == 1))
        for part, view in zip(split or parts, views, strict=True)
    ]


def _is_worth_a_call(contact: Contact) -> bool:
    """A flood must not cost a call a message, nor a button, an emoji or bare thanks any."""
    if contact.flooding or contact.stated_intent not in (None, "problem"):
        return False
    words = " ".join(re.findall(r"\w+", plain(spoken(_EMOJI_NAME.sub("", contact.text)))))
    return bool(contact.files or (words and not _THANKS.fullmatch(words)))


def _needs_no_model(reading: Reading) -> bool:
    """A hazard's advice must not wait. In another language, only bare thanks sign off."""
    return reading.hold == "safety" or (reading.language != "en" and "signs_off" in reading.manner)


def _with_passages(situation: Situation, shelf: Shelf) -> Situation:
    best_first = sorted(shelf.pages.values(), key=lambda page: -page.source.score)
    passages = [Passage(page.source.id, page.source.name, page.text) for page in best_first]
    return replace(situation, passages=passages)


def _as_the_model_splits(
    contact: Contact, opinion: Opinion, local: Sequence[Reading]
) -> list[Contact]:
    """Empty unless it finds several asks. A hold that is known already must not be cut in two."""
    is_free = may_split(contact) and not any(reading.hold for reading in local)
    spans = opinion.spans(contact.lead.text) if is_free else []
    parts = [contact.only(span, with_the_rest=span is spans[0]) for span in spans]
    return parts if len(parts) > 1 else []
