"""Giving a fix or an answer with its source, and following it up."""

from dataclasses import replace

from graph.desk import replying
from graph.desk.events import FixGiven
from graph.language.attempts import has_list
from graph.language.catalogue import join, phrase
from graph.state import Knowledge
from graph.turn.casework import Casework
from graph.turn.citing import cited, tailored
from graph.turn.openings import Opening
from kb.messaging.replies import Kind, NewReply


async def answer(work: Casework, opening: Opening) -> None:
    contact, found, reading = (
        work.ask["contact"],
        work.ask["knowledge"],
        work.ask["subject"].reading,
    )
    assert found.answer
    life, source = await work.file(), found.answer
    await life.apply(FixGiven(source.id))
    if contact.mode == "live":  # a draft's fix is noted when it is approved
        await replying.remember(life, "tried", source.name, contact.thread)
    theirs = work.ask["subject"].others_case
    if theirs and any((line.kind, line.text) == ("tried", source.name) for line in theirs.lines):
        _offer(work, work.reply("fix", phrase("fix-is-above", title=source.title), opening))
        return
    is_of_policy = "about_the_work" in reading.manner or "states_fault" not in reading.manner
    only_asks = "has_a_question" in reading.manner and is_of_policy
    is_a_fault = not only_asks or ("states_fault" in reading.manner and has_list(found.passage))
    if reading.intent == "problem" and reading.verdict is None and is_a_fault:
        lead = (
            phrase("page-helps")
            if source.file
            else phrase("known-issue", title=source.title.rstrip("."))
        )
        reply = work.reply("fix", join(lead, _lead_to_steps(found)), opening)
    else:
        lead = phrase("page-answers-too" if found.is_an_excerpt else "page-answers")
        reply = work.reply("answer", _lead_to_steps(found) or lead)
    reply = replace(reply, passage=cited(found, names_an_article=reply.kind == "answer"))
    _offer(work, _in_the_models_words(work, reply))


def _in_the_models_words(work: Casework, reply: NewReply) -> NewReply:
    """The local wording stays beneath, for when something that the model saw is withdrawn."""
    asked, words = work.ask["understanding"].consultation, tailored(work.ask["knowledge"])
    if not (asked and words):
        return reply
    bare, quotes = reply.bare_text or reply.text, [*asked.shown, *work.entry_ids]
    return replace(reply, text="", tailored=words, bare_text=bare, quotes=quotes)


async def check(work: Casework, _: Opening) -> None:
    await work.file()
    case = work.ask["subject"].case
    kind: Kind = "answer_check" if case and case.was_answered else "check_in"
    is_likely = "sounds_cured" in work.ask["subject"].reading.manner
    _offer(work, work.reply(kind, phrase("good-news" if is_likely else "check-unclear")))


async def next_steps(work: Casework, _: Opening) -> None:
    await work.file()
    found = work.ask["knowledge"]
    _offer(work, replace(work.reply("next_steps", _lead_to_steps(found)), passage=cited(found)))


def _offer(work: Casework, reply: NewReply) -> None:
    """With the two buttons."""
    assert work.life
    assert work.life.fix
    asks = phrase("did-it-answer" if reply.is_an_answer else "did-it-work")
    work.say(replace(reply, fix_id=work.life.fix.id, afterword=asks))


def _lead_to_steps(found: Knowledge) -> str | None:
    return phrase("steps-left", count=len(found.steps_left)) if found.steps_left else None
