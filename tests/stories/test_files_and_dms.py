"""Staff can read what was said in a DM, and large or redirected files are still read."""

import pytest
from aiohttp import ClientSession, web
from aiohttp.test_utils import RawTestServer
from yarl import URL

from bot.sandbox import Upload
from bot.slack import files
from bot.slack.client import SlackClient
from tests.support.faults import FLICKER
from tests.support.shop import reference_in


async def test_staff_read_a_dm_from_its_card_until_its_words_are_withdrawn(shop):
    complaint = shop.ann.say(shop.ann.dm, FLICKER, files=[Upload("screen.jpg", b"pixels")])
    await shop.settled()
    reference = reference_in(shop.slack.replies(complaint)[0])
    owner = await shop.owner_of(reference)
    card = shop.card(owner, reference)
    assert shop.slack.url not in str(card.blocks)

    await owner.click(card, "Read the DM")
    assert FLICKER in owner.modal.words
    assert reference in owner.modal.words
    assert [b["slack_file"]["id"] for b in owner.modal.blocks if b["type"] == "image"] == [
        *shop.slack.files
    ]

    await owner.dismiss()
    stale = card.snapshot()
    shop.ann.delete(complaint)
    await shop.settled()
    await owner.click(stale, "Read the DM")
    assert "flickering" not in owner.modal.words
    assert "slack_file" not in str(owner.modal.blocks)


@pytest.mark.parametrize(
    ("size", "fetched"), [(100, b"/origin/photo"), (files.MAX_BYTES + 1, b"/origin/thumbnail")]
)
async def test_a_photo_is_followed_to_its_host_and_a_large_one_is_taken_smaller(size, fetched):
    async def slack(request):
        if request.path == "/api/files.info":
            here = request.url.origin()
            urls = {"url_private": f"{here}/photo", "thumb_1024": f"{here}/thumbnail"}
            file = {"mimetype": "image/jpeg", "size": size, **urls}
            return web.json_response({"ok": True, "file": file})
        if request.path.startswith("/origin") and request.headers.get("Authorization"):
            return web.Response(body=request.path.encode(), content_type="image/jpeg")
        return web.Response(status=302, headers={"Location": f"/origin{request.path}"})

    async with RawTestServer(slack) as server, ClientSession() as session:
        client = SlackClient("xoxb-test", str(server.make_url("/api/")), session)
        [image] = await files.images(client, [{"id": "F1", "link": None}])

    assert image.data == fetched


def test_only_slacks_file_hosts_get_the_token():
    def gets_it(address):
        return files.is_file_host(URL(address), URL("https://slack.test/api/"))

    assert gets_it("https://files-origin.slack.test/a")
    assert not gets_it("http://files.slack.test/a")
    assert not gets_it("https://files.slack.test.other.test/a")
