"""What the people in the story say and do. Nothing that the bot says is written here."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import timedelta

from dateutil.relativedelta import TH, relativedelta

from bot.sandbox.demo.screen import drawn
from bot.sandbox.demo.stage import Stage
from bot.sandbox.model import Message
from bot.sandbox.people import Person
from bot.slack.inbound import Json

_AFTER_A_FIX = (
    "Did all that, and it worked for five minutes.",
    "Can I borrow a spare until then?",
    "Never mind, please cancel.",
)


@dataclass
class Scene:
    """One step on one stage. `record` is given each line for the page to show."""

    stage: Stage
    opening: str
    record: Callable[[Json], None]
    shown: set[Message] = field(default_factory=set)

    async def complain(self, customer: Person, words: str | None = None) -> Message:
        complaint = customer.say(self.stage.cast.help_channel, words or self.opening)
        await self.show(complaint)
        await self.follow(complaint)
        return complaint

    async def follow(self, complaint: Message) -> None:
        await self.stage.settled()
        for reply in [each for each in complaint.replies if each not in self.shown]:
            self.shown.add(reply)
            await self.show(reply)

    async def show(self, message: Message) -> None:
        self.record(await drawn(self.stage, message))

    def narrate(self, text: str) -> None:
        self.record({"narration": text})


@dataclass(frozen=True)
class Step:
    when: str
    title: str
    opening: str
    act: Callable[[Scene], Awaitable[None]]


async def _first_report(scene: Scene) -> None:
    slack, cast = scene.stage.slack, scene.stage.cast
    complaint = await scene.complain(cast.colleagues[0])
    card = next(each for each in slack.posts(cast.staff_channel) if "Close" in each.buttons)
    owner = next(each for each in cast.technicians if each.mention in card.words)
    await owner.click(card, "Close")
    await slack.wait_for(lambda: owner.modal)
    await owner.submit({"What to tell the customer": "We replaced the display cable."})
    scene.narrate(f"{owner.name} repairs it and closes the ticket")
    await scene.follow(complaint)


async def _return(scene: Scene) -> None:
    customer = scene.stage.cast.colleagues[0]
    await scene.stage.advance(timedelta(days=7))
    complaint = await scene.complain(customer)
    if not any("TKT-" in each.words for each in complaint.replies):
        scene.narrate(f"{customer.name} has to tell it twice")
        customer.reply(complaint, "My laptop screen is flickering, as I told you last week.")
        await scene.follow(complaint)


async def _third_report(scene: Scene) -> None:
    cast = scene.stage.cast
    await scene.stage.advance(timedelta(days=1))
    complaint = await scene.complain(cast.colleagues[0])
    card = next((each for each in complaint.replies if "Approve" in each.buttons), None)
    if card is None:
        scene.narrate("No supervisor is asked")
        return
    await scene.stage.advance(timedelta(minutes=20))
    await cast.supervisor.click(card, "Approve")
    scene.narrate(f"The run waits until {cast.supervisor.name} clicks Approve")
    await scene.follow(complaint)


async def _ask(scene: Scene) -> None:
    await scene.complain(scene.stage.cast.colleagues[1])


async def _talked_through(scene: Scene) -> None:
    customer = scene.stage.cast.colleagues[1]
    complaint = await scene.complain(customer)
    for words in _AFTER_A_FIX:
        await scene.stage.advance(timedelta(minutes=5))
        customer.reply(complaint, words)
        await scene.follow(complaint)


async def _answered_once(scene: Scene) -> None:
    stage, cast = scene.stage, scene.stage.cast
    question, technician = await scene.complain(cast.colleagues[2]), cast.technicians[0]
    technician.reply(question, "Yes, we recycle old batteries for free at the front desk.")
    await scene.follow(question)
    await stage.advance(timedelta(minutes=1))
    await stage.settled()
    offer = next(each for each in reversed(technician.dms) if "Publish" in each.buttons)
    await technician.click(offer, "Publish")
    scene.narrate(f"{technician.name} keeps the answer with one click")
    await stage.advance(timedelta(hours=1))
    await scene.complain(cast.colleagues[0], "Can I recycle my old batteries with you?")


async def _promised(scene: Scene) -> None:
    stage, cast = scene.stage, scene.stage.cast
    customer, technician = cast.colleagues[1], cast.technicians[0]
    complaint = await scene.complain(customer)
    technician.reply(complaint, "I'll have it back to you by Thursday.")
    await scene.follow(complaint)
    scene.narrate(f"Only {technician.name} sees this")
    await scene.show(_latest_promise(technician))
    await stage.advance(timedelta(days=1))
    await scene.complain(customer, "Any news on my laptop?")
    now = stage.slack.clock.now()
    await stage.advance(now + relativedelta(weekday=TH, hour=9, minute=0) - now)
    await stage.settled()
    scene.narrate(f"On Thursday morning, in {technician.name}'s direct messages")
    await scene.show(_latest_promise(technician))


def _latest_promise(technician: Person) -> Message:
    return next(each for each in reversed(technician.dms) if each.buttons[:1] == ["Done"])


STEPS = (
    Step("Monday", "A new problem", "My laptop screen is flickering.", _first_report),
    Step("A week later", "It comes back", "The thing you fixed is back.", _return),
    Step(
        "The next day", "A third time", "My laptop screen is flickering yet again!", _third_report
    ),
    Step("Meanwhile", "A known issue", "The printer keeps saying it's offline.", _talked_through),
    Step("Then", "From the handbook", "How long is the warranty on a repair?", _ask),
    Step("Later", "Answered once", "Do you recycle old batteries?", _answered_once),
    Step("By Thursday", "A promise", "The hinge on my laptop has snapped.", _promised),
)
