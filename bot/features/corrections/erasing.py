"""The job that erases, and tells those concerned what went."""

import json
import sys
from functools import partial
from typing import NamedTuple

from slack_bolt.async_app import AsyncRespond

from bot.context import Bot
from bot.features.corrections.views import receipt_message
from bot.features.history import answer
from bot.features.home import page
from bot.features.home.frame import Section
from bot.slack.blocks import Message
from graph.language.catalogue import phrase
from graph.memory.retaining import sync_now
from graph.privacy import corrections
from graph.privacy.erasure import Receipt
from kb import jobs
from kb.db import Connection
from kb.desk.home_places import Place
from kb.privacy import purges
from kb.privacy.purges import Extent


class Order(NamedTuple):
    user_id: str
    approved: bool
    response_url: str | None  # a click in Home has none
    in_place: bool
    shown: tuple[int, int] = (sys.maxsize, sys.maxsize)  # a job from before an upgrade has none
    was_asked: bool = False  # its customer is waiting to hear


async def queue(conn: Connection, order: Order) -> None:
    """Erasing waits for a lock on the whole inbox, which no listener may do."""
    await jobs.queue(conn, jobs.ERASURES, json.dumps(order))


async def carry_out(bot: Bot, subject: str) -> None:
    order = Order(*json.loads(subject))
    erase = partial(
        corrections.erase,
        office=bot.office,
        user_id=order.user_id,
        shown=Extent(*order.shown),
        approved=order.approved,
    )
    bot.background.start(_give_receipt(bot, order, await purges.exclusively(bot.db, erase)))


async def _give_receipt(bot: Bot, order: Order, receipt: Receipt | None) -> None:
    """Not through the outbox, whose row would name the person again."""
    if receipt is None:
        await _tell(bot, order, Message(phrase("not-on-record")), in_place=False)
        return
    gone = receipt.bank is None or await sync_now(bot.db, bot.memory, receipt.bank)
    await _tell(bot, order, receipt_message(receipt, memory_gone=gone), in_place=order.in_place)
    if order.was_asked:
        news = receipt_message(receipt, memory_gone=gone, title="erasure-approved")
        await bot.slack.chat_postMessage(channel=order.user_id, **news.payload())


async def _tell(bot: Bot, order: Order, message: Message, *, in_place: bool) -> None:
    """Whoever gave the order. From Home that is the customer, whose Home must now lose it all."""
    if order.response_url:
        await answer(AsyncRespond(response_url=order.response_url), message, in_place=in_place)
    else:
        await page.show(bot, order.user_id, Place(Section.OWN_CASES))
        await bot.slack.chat_postMessage(channel=order.user_id, **message.payload())
