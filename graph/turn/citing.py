"""A passage with its source named, in Markdown."""

import re

from graph.language.catalogue import phrase
from graph.state import Knowledge, Subject
from kb.knowledge.sources import Source

_QUOTED_MEANWHILE = 700


def cited(found: Knowledge, *, names_an_article: bool = False) -> str:
    source, words = (
        found.source,
        "\n".join(f"- {step}" for step in found.steps_left) or found.passage,
    )
    if source and (source.file or names_an_article):
        return f"{words}\n\n{phrase('source')} {_pointer_to(source)}"
    return words


def tailored(found: Knowledge) -> str | None:
    """A model's answer, with every source that it rests on."""
    if not (found.tailored and found.source):
        return None
    pointers = dict.fromkeys(map(_pointer_to, [found.source, *found.further_sources]))
    return f"{found.tailored}\n\n{phrase('source')} {'; '.join(pointers)}"


def meanwhile(found: Knowledge, subject: Subject) -> str | None:
    """A page that is likely but not sure. With no link to follow, its words stand in."""
    if found.source is None:
        return None
    is_wanted = not found.is_a_starter or _is_worth_a_try(found, subject)
    if not (found.source.file or (is_wanted and len(found.passage) <= _QUOTED_MEANWHILE)):
        return None
    offer = phrase("may-help-meanwhile")
    if found.source.url or len(found.passage) > _QUOTED_MEANWHILE:
        return f"{offer} {_pointer_to(found.source)}"
    return f"{offer}\n\n{cited(found, names_an_article=True)}"


def _is_worth_a_try(found: Knowledge, subject: Subject) -> bool:
    """A starter article is general, so it must be close to their words, or else be wished for."""
    reading, is_first = (
        subject.reading,
        not (subject.case or subject.after or subject.after_our_work),
    )
    is_a_fault = reading.intent == "problem" and "asks_for_work" not in reading.manner
    is_likelier = is_a_fault and found.is_close and "asks_in_general" not in reading.manner
    is_wished = "asks_what_to_try" in reading.manner
    return is_wished or (is_first and (is_likelier or "asks_how" in reading.manner))


def _pointer_to(source: Source) -> str:
    name = re.sub(r"[][\\*_`<>]", r"\\\g<0>", source.name[:200])
    linked = f"[{name}](<{source.url}>)" if source.url else name
    return f"{linked}, {phrase('source-page', page=str(source.page))}" if source.page else linked
