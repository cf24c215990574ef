"""What /metrics shows. Labels are fixed words, never customer data."""

from datetime import datetime

from prometheus_client import Counter, Gauge, Histogram

from kb import jobs
from kb.cases import reviews
from kb.db import Connection
from kb.messaging import dispatches, inbox, outbox

REPLY_SECONDS = Histogram(
    "tellonce_reply_seconds",
    "From a customer's message to its reply being sent.",
    buckets=(0.1, 0.25, 0.5, 1, 2.5, 5, 10, 15, 30, 60, 300),
)
ROUTES = Counter("tellonce_routes_total", "Turns, by what was done.", ["route"])
TURN_FAILURES = Counter("tellonce_turn_failures_total", "Attempts at a turn that failed.")
DELIVERY_FAILURES = Counter(
    "tellonce_delivery_failures_total", "Attempts at a post that failed.", ["handling"]
)
MISSED_MESSAGES = Counter(
    "tellonce_missed_messages_total", "Messages read from history, since no event brought them."
)
LAST_EVENT = Gauge(
    "tellonce_last_event_timestamp_seconds", "When Slack last sent this process anything."
)
_QUEUE_DEPTH = Gauge("tellonce_queue_depth", "Work that waits.", ["queue"])
_QUEUE_AGE = Gauge("tellonce_queue_age_seconds", "How long the oldest message has waited.")
_WAITING_REVIEWS = Gauge("tellonce_waiting_reviews", "Reviews that wait for a supervisor.")
_UNDELIVERED = Gauge("tellonce_undelivered_posts", "Posts that wait for an operator.")


async def measure_queues(conn: Connection, now: datetime) -> None:
    for queue in jobs.QUEUES:
        _QUEUE_DEPTH.labels(queue=queue).set(await jobs.depth(conn, queue))
    _QUEUE_DEPTH.labels(queue="outbox").set(await outbox.depth(conn))
    _QUEUE_DEPTH.labels(queue="dispatches").set(await dispatches.depth(conn))
    _QUEUE_AGE.set((now - (await inbox.oldest_waiting(conn) or now)).total_seconds())
    _WAITING_REVIEWS.set(await reviews.count_pending(conn))
    _UNDELIVERED.set(len(await outbox.undelivered(conn)) + len(await dispatches.stuck(conn)))
