"""What was said about a case in its customer's DM, which staff cannot open.

It is drawn from the records at each click, so it holds nothing that was withdrawn or erased.
"""

from datetime import datetime

from slack_sdk.errors import SlackApiError

from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Block
from bot.slack.client import is_dm
from bot.slack.markup import mention, quote, when
from graph.desk.access import require_staff
from graph.desk.lifecycle import GoneError
from kb.cases import dossiers
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry, File
from kb.messaging import replies
from kb.messaging.replies import Reply

_READ = "transcript_read"
_MESSAGES = 20  # with their files, within a dialog's 100 blocks
_FILES_A_MESSAGE = 4
_PHOTOS = (".png", ".jpg", ".jpeg", ".gif")  # all that Slack shows in a block
_NOT_SHOWN = "They attached a file that cannot be shown here. Ask them to send it to you."


def register(app: Registry) -> None:
    app.click(_READ, _show, require_staff)


def buttons(dossier: Dossier) -> list[Block]:
    return [blocks.button("Read the DM", _READ, dossier.case.id)] if _said_in_dm(dossier) else []


async def _show(click: Interaction) -> None:
    async with click.bot.db.connection() as conn:
        dossier = await dossiers.get(conn, click.value)
        answers = await replies.released_in_case(conn, click.value, _MESSAGES)
    if dossier is None:
        raise GoneError
    try:
        await click.open(_dialog(dossier, answers, with_photos=True))
    except SlackApiError:  # one photo that Slack has lost fails the whole dialog
        await click.open(_dialog(dossier, answers, with_photos=False))


def _said_in_dm(dossier: Dossier) -> list[Entry]:
    return [entry for entry in dossier.story if entry.kind == "reported" and is_dm(entry.channel)]


def _dialog(dossier: Dossier, answers: list[Reply], *, with_photos: bool) -> Block:
    customer = mention(dossier.user_id or "")
    said = [
        (entry.at, [_words(customer, entry.at, entry.text), *_files(entry, with_photos)])
        for entry in _said_in_dm(dossier)
    ] + [
        (reply.at, [_words("Tellonce", reply.at, reply.whole)])
        for reply in reversed(answers)
        if reply.user_id == dossier.user_id and (reply.channel is None or is_dm(reply.channel))
    ]
    latest = sorted(said, key=lambda message: message[0])[-_MESSAGES:]
    shown = [block for _, message in latest for block in message]
    return blocks.dialog("Their DM", shown or [blocks.context("Nothing of it is on record.")])


def _words(who: str, at: datetime, text: str) -> Block:
    return blocks.section(f"{who} · {when(at)}\n{quote(text, 2500)}")


def _files(entry: Entry, with_photos: bool) -> list[Block]:
    return [
        blocks.photo(file["id"], "Their photo")
        if with_photos and _is_photo(file)
        else blocks.context(_NOT_SHOWN)
        for file in entry.files[:_FILES_A_MESSAGE]
    ]


def _is_photo(file: File) -> bool:
    return (file["link"] or "").lower().endswith(_PHOTOS)
