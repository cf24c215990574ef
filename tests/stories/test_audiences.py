"""Memory keeps its audience, whoever says what, where, and whichever channel is shared later."""

import random
from dataclasses import dataclass

from bot.sandbox import Channel, Person
from tests.support.history import bot_messages, marker

FAULTS = {"laptop": "screen is flickering", "printer": "jams on every page"}
SEED = 1
STEPS = 18


@dataclass(frozen=True)
class Secret:
    word: str
    owner: Person | None  # a staff note is nobody's to hear
    channel: Channel

    def may_reach(self, person, here):
        if person is not self.owner:
            return False
        is_public = self.channel.kind == "channel" and not self.channel.shared
        return here in (self.channel, person.dm) or (is_public and not here.shared)


async def test_no_marker_crosses_a_boundary(closed_shop, gemini_stand_in):
    chance, slack, secrets, repeated = random.Random(SEED), closed_shop.slack, [], set()
    # Guests, since a full member is no customer in a shared channel.
    customers = [slack.add_user(name, guest=True) for name in ("Gus", "Gwen")]
    kinds = [{}, {}, {"private": True}, {"shared": True}]
    rooms = [slack.add_channel(f"room-{n}", *customers, **kind) for n, kind in enumerate(kinds)]
    shop = await closed_shop.open(
        google_api_key="key", gemini_base_url=gemini_stand_in.url, repeat_limit=STEPS + 1
    )

    def new_secret(owner, channel):
        secrets.append(Secret(marker(), owner, channel))
        return secrets[-1].word

    for step in range(STEPS):
        if step == STEPS // 2:
            slack.share(chance.choice(rooms[:2]))
            await shop.settled()
        person, device = chance.choice(customers), chance.choice(list(FAULTS))
        here = chance.choice([*rooms, person.dm])
        trouble = chance.choice([FAULTS[device], "is acting up again"])
        posted, asked = set(bot_messages(slack)), len(gemini_stand_in.calls)

        await shop.ask(person, f"My {device} {trouble}, {new_secret(person, here)}", here)
        latest = await shop.column(
            "SELECT reference FROM tickets JOIN cases ON cases.id = case_id "
            "WHERE tickets.status = 'open' AND channel = %s "
            "AND updated_at = (SELECT max(updated_at) FROM cases)",
            here.id,
        )
        if latest and chance.random() < 0.6:
            note = {"Staff note": new_secret(None, here)}
            await shop.close_ticket(latest[0], f"Repaired, {new_secret(person, here)}", **note)
        await shop.later(hours=5)

        said = [m.words for m in bot_messages(slack) if m.channel is here and m not in posted]
        heard = " ".join([*said, *(call.text for call in gemini_stand_in.calls[asked:])])
        crossed = [each for each in secrets if each.word in heard]
        assert [each for each in crossed if not each.may_reach(person, here)] == [], step
        repeated |= {each.word for each in crossed if each.channel is not here}

    assert repeated, "nothing was ever recalled in another channel, so nothing was tested"
