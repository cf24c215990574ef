"""Help and Home tell each kind of person what they can do, and lead a customer to their record."""

import pytest

from tests.support.desk import act, home_of
from tests.support.history import marker, tables_holding
from tests.support.shop import WIFI

OF_CUSTOMERS, OF_STAFF, OF_SUPERVISORS = "Ask for a person", "from its card", "Decide reviews"


def parts_in(words):
    return [each for each in (OF_CUSTOMERS, OF_STAFF, OF_SUPERVISORS) if each in words]


async def helped(shop, person, line):
    seen = len(person.ephemerals)
    await person.command(shop.help, line)
    [answer] = await shop.slack.wait_for(lambda: person.ephemerals[seen:])
    return answer.words


async def test_each_kind_of_person_is_told_their_own_part(shop):
    told = {shop.ann: [OF_CUSTOMERS], shop.tom: [OF_STAFF], shop.sue: [OF_STAFF, OF_SUPERVISORS]}

    for person, parts in told.items():
        for line in ("/tellonce help", "/tellonce", "/history Help"):
            assert parts_in(await helped(shop, person, line)) == parts
        assert parts_in((await home_of(shop, person)).words) == parts


@pytest.mark.parametrize("command", ["/cases", "/tellonce"])
async def test_help_names_the_history_command_as_it_is_set(closed_shop, command):
    shop = await closed_shop.open(history_command=command)

    assert f"`{command}`" in await helped(shop, shop.ann, "/tellonce help")
    assert "Your history" in await helped(shop, shop.ann, command)


async def test_a_customers_home_reaches_their_history_and_erasure(shop):
    ann, word = shop.ann, marker()
    await shop.publish(WIFI)
    await shop.ask(ann, f"My laptop keeps losing wifi {word}")
    home = await home_of(shop, ann)

    await act(shop, ann, home, "My history")
    assert word in ann.dms[-1].words
    await ann.dismiss()
    await act(shop, ann, home, "Erase my history", {})

    await shop.slack.wait_for(lambda: "Cases: 1" in ann.dms[-1].words)
    await shop.settled(memory=True)
    assert word not in ann.home.words
    assert not await tables_holding(shop.db.url, word, ann.id)
