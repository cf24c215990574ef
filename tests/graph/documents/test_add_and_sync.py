import asyncio
import gzip
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from graph.knowledge.documents import add_and_sync, limits
from graph.knowledge.documents.removal import remove
from kb.errors import UserError
from kb.knowledge import collections, documents
from tests.support.documents import HANDBOOK, REPAIRS, HelpCentre, page, zipped


@pytest.fixture
def add(db, embedder):
    return lambda source, internal=False: add_and_sync.add_source(
        db, embedder, str(source), internal
    )


@pytest.fixture
def sync(db, embedder):
    async def sync(embedder=embedder):
        async with db.connection() as conn:
            first, *_ = await collections.list_all(conn)
        return await add_and_sync.sync(db, embedder, first, datetime.now(UTC))

    return sync


@pytest.fixture
def listed(db):
    async def listed(field="title"):
        async with db.connection() as conn:
            return sorted(getattr(each, field) for each in await documents.list_all(conn))

    return listed


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "it").mkdir()
    (tmp_path / "it/handbook.md").write_text(HANDBOOK)
    (tmp_path / "repairs.md").write_text(REPAIRS)
    return tmp_path


@pytest.fixture
async def site():
    async with HelpCentre() as server:
        yield server


def sitemap(kind, *addresses):
    entries = "".join(f"<{kind}><loc>{each}</loc></{kind}>" for each in addresses)
    return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'


async def test_bad_files_are_named_and_the_rest_go_in(add, folder, listed):
    for name in ("bad.pdf", "bad.zip", "logo.png", ".hidden.md", "old.doc"):
        (folder / name).write_bytes(b"junk")
    (folder / "empty.md").touch()
    (folder / "link.md").symlink_to(folder / ".hidden.md")
    outcome = await add(folder)
    assert [each.name for each in outcome.refused] == ["bad.pdf", "bad.zip", "empty.md", "old.doc"]
    assert await listed("file") == ["it/handbook.md", "repairs.md"]


async def test_an_export_is_read_with_the_zips_within_it(db, embedder, listed):
    data = zipped({"Part-1.zip": zipped({"Wiki/a.md": REPAIRS}), "__MACOSX/._a.md": "junk"})
    await add_and_sync.add_file(db, embedder, "Export.zip", data, internal=True)
    assert (await listed("file"), await listed("internal")) == (["Part-1.zip/Wiki/a.md"], [True])


async def test_an_upload_replaces_its_namesake_unless_it_is_bad(db, embedder, listed):
    for data in (REPAIRS.encode(), HANDBOOK.encode(), b""):
        outcome = await add_and_sync.add_file(db, embedder, "a.md", data, internal=False)
    assert (outcome.refused[0].name, await listed()) == ("a.md", ["IT handbook"])


async def test_a_zip_that_unpacks_too_far_is_refused_and_forgotten(db, add, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    (tmp_path / "a.zip").write_bytes(zipped({"a.md": REPAIRS, "b.md": "b" * 1000}))
    assert "unpacks to over" in (await add(tmp_path / "a.zip")).failure
    async with db.connection() as conn:
        assert await collections.list_all(conn) == []


async def test_a_sync_embeds_only_what_changed_and_drops_what_is_gone(add, sync, folder, embedder):
    class Recording:
        texts = ()

        async def embed(self, texts):
            self.texts = [*self.texts, *texts]
            return await embedder.embed(texts)

    await add(folder)
    (folder / "repairs.md").write_text(REPAIRS.replace("£25", "£30"))
    (folder / "it/handbook.md").unlink()
    outcome = await sync(recording := Recording())
    assert (outcome.changed, outcome.dropped) == (["repairs.md"], ["it/handbook.md"])
    assert ["£30" in text for text in recording.texts] == [True]
    assert (await sync()).unchanged == ["repairs.md"]


async def test_a_failed_sync_keeps_the_last_good_copy(add, sync, folder, listed):
    await add(folder)
    (folder / "repairs.md").write_bytes(b"")
    assert [each.name for each in (await sync()).refused] == ["repairs.md"]
    shutil.rmtree(folder)
    assert "No such file" in (await sync()).failure
    assert await listed() == ["IT handbook", "Repairs"]


async def test_a_removed_file_stays_out_until_its_source_is_added_again(
    db, add, sync, folder, listed
):
    await add(folder)
    assert await remove(db, "repairs.md") == 1
    await sync()
    assert await listed() == ["IT handbook"]
    await add(folder)
    assert await remove(db, str(folder)) == 2
    with pytest.raises(UserError, match="no document or source"):
        await remove(db, "repairs.md")


async def test_what_was_added_as_internal_has_no_public_copy(db, add, sync, folder, listed):
    await add(folder)
    await add(folder / "it", internal=True)
    assert await listed("internal") == [False, True]
    await add(folder / "it")
    await add(folder)
    assert await listed("internal") == [False, True]
    await remove(db, str(folder / "it"))
    await sync()
    assert await listed() == ["Repairs"]


async def test_a_crawl_keeps_to_its_section_and_obeys_robots(add, site, listed):
    async with HelpCentre() as other:
        links = (
            "a#top",
            "a",
            "old",
            "away",
            "sly",
            "private/x",
            "/blog",
            other.at("/help/"),
            "http://[",
        )
        site.pages = {
            "/robots.txt": "User-agent: *\nDisallow: /*/private/",
            "/help": ("moved", "/help/"),
            "/help/": page("Home", *links),
            "/help/a": page("A", "/help/"),
            "/help/old": ("moved", "a"),
            "/help/away": ("moved", other.at("/help/")),
            "/help/sly": ("moved", "private/x"),
        }
        await add(site.at("/help"))
    assert await listed("file") == [site.at("/help/"), site.at("/help/a")]
    assert other.asked == []
    assert not {"/blog", "/help/private/x"} & set(site.asked)


async def test_a_sitemap_gives_the_pages_that_nothing_links_to(add, site, listed):
    async with HelpCentre() as other:
        site.pages = {
            "/robots.txt": f"Sitemap: {site.at('/maps.xml')}",
            "/maps.xml": sitemap("sitemap", site.at("/1.xml.gz"), other.at("/2.xml")),
            "/1.xml.gz": gzip.compress(sitemap("url", site.at("/a"), other.at("/b")).encode()),
            "/a": page("A"),
        }
        await add(site.at("/"))
    assert (await listed(), other.asked) == (["A"], [])


@pytest.mark.parametrize(
    ("robots", "cause"), [("User-agent: *\nDisallow: /", "robots.txt forbids"), (503, "503")]
)
async def test_a_site_that_may_not_be_read_is_not(add, site, robots, cause):
    site.pages = {"/robots.txt": robots, "/": page("Home")}
    assert cause in (await add(site.at("/"))).failure
    assert site.asked == ["/robots.txt"]


async def test_a_crawl_stops_at_its_limit(add, site, listed, monkeypatch):
    monkeypatch.setattr(limits, "SITE_PAGES", 2)
    site.pages = {"/": page("0", "1"), "/1": page("1", "2"), "/2": page("2")}
    assert "limit of 2 pages" in (await add(site.at("/"))).failure
    assert await listed() == ["0", "1"]


async def test_a_failing_page_is_kept_and_a_deleted_one_dropped(add, sync, site, listed):
    site.pages = {
        "/": page("Home", "a", "c"),
        "/a": page("A", "b"),
        "/b": page("B"),
        "/c": page("C"),
    }
    await add(site.at("/"))
    site.pages |= {"/a": 500, "/c": 404}
    await sync()
    assert await listed() == ["A", "B", "Home"]
    site.pages = {}
    assert (await sync()).failure
    assert await listed() == ["A", "B", "Home"]


async def test_a_site_is_synced_daily_by_one_worker(db, embedder, add, site, folder, listed):
    site.pages = {"/": page("Old")}
    await add(site.at("/"))
    await add(folder / "repairs.md")
    site.pages = {"/": page("New")}
    now = datetime.now(UTC)
    assert await add_and_sync.sync_due_sites(db, embedder, now + timedelta(hours=23)) == []
    workers = [add_and_sync.sync_due_sites(db, embedder, now + timedelta(days=1)) for _ in range(3)]
    assert sorted(map(len, await asyncio.gather(*workers))) == [0, 0, 1]
    assert await listed() == ["New", "Repairs"]
