"""A local Slack on loopback, for the demo, the tests and the benchmark.

    async with LocalSlack() as slack:
        ann = slack.add_user("Ann Lee")                  # also guest=, external=, app=
        desk = slack.add_channel("help", ann)            # also private=, shared=, with_bot=
        ...                                              # start a bot on slack.environment("http")
        slack.delivery.url = f"http://127.0.0.1:{port}/slack/events"   # not for "socket"

        complaint = ann.say(desk, "My laptop screen is flickering.")   # or ann.dm, or thread=
        reply = await slack.reply_to(complaint)
        assert "TKT-" in reply.words and reply.pings == set()

        await ann.click(reply, "Still broken")
        dialog = await slack.wait_for(lambda: ann.modal)
        errors = await ann.submit({"What happened?": "Nothing changed"})

        slack.faults.lose_answer("chat.postMessage")
        slack.clock.advance(timedelta(days=7))
        assert slack.refusals == []

What Slack sends as an event (`say`, `edit`, `delete`, `open_home`) returns at once, and
`await slack.delivered()` waits for the acks. What a person waits for (`click`, `choose`, `submit`,
`command`, `shortcut`) is awaited, and raises `SlackError` if the app does not answer in time.
Messages and views are live objects: an update by the bot shows in the one that you hold.

    slack.py     LocalSlack: the server, and reading what the bot did
    people.py    Person: all that someone can do and see
    surfaces.py  Message and View: words, buttons, pings, links
    delivery.py  events over both transports: outages, redelivery, raw payloads
    faults.py    making Web API calls fail
    limits.py    Slack's limits on text and Block Kit, as pure functions
"""

from bot.sandbox.errors import SlackError
from bot.sandbox.model import Channel, Message, Upload, View
from bot.sandbox.people import Person
from bot.sandbox.slack import LocalSlack

__all__ = ["Channel", "LocalSlack", "Message", "Person", "SlackError", "Upload", "View"]
