"""Working the desk in a story."""


async def act(shop, person, on, button, answers=None, near=""):
    """Presses a button and, given answers, submits its dialog. Gives the dialog's errors."""
    await person.click(on, button, near)
    errors = {} if answers is None else await person.submit(answers)
    await shop.settled()
    return errors


async def home_of(shop, person, *tabs):
    person.open_home()
    await shop.slack.delivered()
    for tab in tabs:
        await person.click(person.home, tab)
    return person.home


def board_card(shop, reference):
    """A ticket's card in the staff channel, of which there must be exactly one."""
    posts = shop.slack.posts(shop.staff_room)
    [card] = [post for post in posts if post.text.startswith(reference) and post.buttons]
    return card


def whispered(person):
    return person.ephemerals[-1].words


async def put_on_roster(shop, person, *status, categories=(), button="Edit"):
    roster = await home_of(shop, shop.sue, "Roster")
    answers = {"Status": status, "Categories": categories}
    assert await act(shop, shop.sue, roster, button, answers, near=person.mention) == {}


async def set_mode(shop, channel, mode):
    listed = await home_of(shop, shop.sue, "Channels")
    await act(shop, shop.sue, listed, mode, near=channel.id)
