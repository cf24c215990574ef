"""A customer with 300 cases, a thread with 300 follow-ups, and a desk with 2,000 open tickets."""

from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime, timedelta
from time import monotonic

from bench.speed import at_size, stage, words
from bench.speed.stage import Figure, ms
from bench.workplace import Workplace, renewed
from bot.resources import business_hours
from bot.sandbox import Person
from graph.desk.office import Office, Team
from graph.desk.reminders.tickets import chase
from graph.priorities import PRIORITIES
from kb.db import connect

_CASES = 300
_FOLLOW_UPS = 300
_OPEN_TICKETS = 2000


async def regular(site: Workplace) -> AsyncIterator[Figure]:
    """The cases are not retained, since Hindsight would take a minute over them."""
    async with renewed(site) as place:
        newcomer, customer = stage.newcomers(place, 2)
        await _import_cases(place, [customer] * _CASES)
        async with stage.tellonce(place):
            texts = words.complaints()
            await stage.idle_reply_time(place, newcomer, next(texts))
            seconds = await stage.idle_reply_time(place, customer, next(texts))
    yield Figure(f"Reply to a customer with {_CASES} cases", ms(seconds), "under 1 s", seconds < 1)


async def thread(site: Workplace) -> AsyncIterator[Figure]:
    async with renewed(site) as place, stage.tellonce(place, TELLONCE_FLOOD_LIMIT="1000"):
        [customer] = stage.newcomers(place, 1)
        [first] = stage.write(place, [customer], words.one_fault())
        await place.slack.reply_to(first)
        began = monotonic()
        for number in range(_FOLLOW_UPS):
            customer.reply(first, f"It also jammed on page {number} of the report.")
        await stage.quiet(place, queues=["turns"])
        yield Figure(f"Filing {_FOLLOW_UPS} follow-ups in one thread", ms(monotonic() - began))
        question = customer.reply(first, "Any news?")
        seconds = float((await place.slack.reply_to(question)).ts) - float(question.ts)
    yield Figure("The next reply there", ms(seconds), "under 1 s", seconds < 1)


async def backlog(site: Workplace) -> AsyncIterator[Figure]:
    async with renewed(site) as place:
        await _import_cases(place, stage.newcomers(place, _OPEN_TICKETS))
        await stage.query(
            place,
            f"""
            UPDATE tickets SET status = 'open', outcome = NULL, closed_at = NULL, import_key = NULL,
                responded_at = NULL, opened_at = now(), assignee = '{place.technicians[0].id}';
            UPDATE cases SET status = 'ticketed', outcome = NULL;
            ANALYZE
            """,
        )
        first, again = await _reminder_passes(place)
        measure = f"Reminders for {_OPEN_TICKETS:,} overdue tickets, and then the next pass"
        yield Figure(measure, f"{ms(first)}, {ms(again)}", "the next under 1 s", again < 1)
        await stage.query(place, "DELETE FROM outbox")
        async with stage.tellonce(place):
            seconds = max(
                [await _home(place, each) for each in (place.supervisor, place.technicians[0])]
            )
    yield Figure(f"Home with {_OPEN_TICKETS:,} open tickets", ms(seconds), "under 3 s", seconds < 3)


async def _import_cases(place: Workplace, customers: Sequence[Person]) -> None:
    texts, today = words.complaints(seed=2), datetime.now(UTC).date()
    rows = [
        (customer.id, today - timedelta(days=1 + number % 600), next(texts), "Repaired.")
        for number, customer in enumerate(customers)
    ]
    await at_size.import_rows(place, "tickets", [("customer", "date", "text", "resolution"), *rows])
    await stage.query(place, "DELETE FROM procrastinate_jobs; UPDATE entries SET retained = true")


async def _reminder_passes(place: Workplace) -> list[float]:
    technicians = tuple(each.id for each in place.technicians)
    team = Team((place.supervisor.id,), technicians, place.staff_channel.id)
    hours, next_week = business_hours(place.postgres.settings), datetime.now(UTC) + timedelta(7)
    targets: dict[str, timedelta] = dict.fromkeys(PRIORITIES, timedelta(hours=1))
    office, times = Office(lambda: team, hours, lambda: next_week, targets=targets), []
    async with connect(place.database_url) as db:
        for _ in range(2):
            began = monotonic()
            await chase(db, office)
            times.append(monotonic() - began)
    return times


async def _home(place: Workplace, person: Person) -> float:
    began = monotonic()
    person.open_home()
    await place.slack.wait_for(lambda: person.home)
    return monotonic() - began
