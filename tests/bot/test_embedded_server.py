import asyncio
import signal
import sys

from bot.embedded.server import Server

SLEEPER = [sys.executable, "-c", "import time; time.sleep(300)"]


async def leftover(home, configuration):
    """A running server whose users are gone, as after a `kill -9`."""
    server = Server("sleeper", home, signal.SIGTERM)
    async with server.shared(configuration):
        pass
    await server.spawn(SLEEPER)
    return server


async def test_racing_starts_launch_one_server(tmp_path):
    server, launches = Server("sleeper", tmp_path, signal.SIGTERM), []

    async def launch():
        await asyncio.sleep(0)
        await server.spawn(SLEEPER)
        launches.append(server.pid)

    async with server.shared():
        await asyncio.gather(*(server.start(launch) for _ in range(3)))

    assert len(launches) == 1


async def test_a_leftover_with_the_same_settings_is_adopted(tmp_path):
    server = await leftover(tmp_path, "same key")

    async with server.shared("same key"):
        assert server.is_running
    assert not server.is_running


async def test_a_leftover_with_other_settings_is_stopped(tmp_path):
    server = await leftover(tmp_path, "old key")

    async with server.shared("new key"):
        assert not server.is_running
