"""What customers see."""

from enum import StrEnum

from bot.views import blocks
from bot.views.blocks import Message
from bot.views.history import Action as HistoryAction
from bot.views.text import escape, mention, with_links
from kb.fixes import Fix
from kb.replies import Reply


class Action(StrEnum):
    FIXED = "fix_worked"
    STILL_BROKEN = "fix_failed"


def reply_message(reply: Reply, text: str, fix: Fix | None) -> Message:
    body = with_links(escape(text)) if fix else escape(text)
    handler = f"{mention(reply.handler)} is looking after it." if reply.handler else None
    after = " ".join(filter(None, [handler, escape(reply.afterword or "")]))
    if fix is None:
        whole = f"{body} {after}".strip()
        return Message(whole, blocks.sections(whole))
    if fix.result is None:
        ending = [
            blocks.section(after),
            blocks.actions(
                blocks.button("That fixed it", Action.FIXED, reply.id, "primary"),
                blocks.button("Still broken", Action.STILL_BROKEN, reply.id),
            ),
        ]
    else:
        ending = [blocks.context("This worked." if fix.result == "worked" else "This didn't help.")]
    return Message(body, [*blocks.sections(body), *ending])


def welcome(history_command: str) -> Message:
    text = (
        "Hello, I'm Tellonce. Describe a problem here and I'll answer in its thread. "
        "I remember the problems you report and what was done about them, so you never have to "
        f"tell your story twice. To see or erase that, use {history_command} or ask me for your "
        "history. For a person, just ask for one."
    )
    my_history = blocks.button("My history", HistoryAction.SEND, None)
    return Message(text, [blocks.section(text), blocks.actions(my_history)])


def blanked() -> Message:
    text = "This message has been removed."
    return Message(text, [blocks.context(text)])
