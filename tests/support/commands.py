from click.testing import CliRunner

from bot.cli import main


def tellonce(*args, answers=None, **environment):
    """Run a command in this process. From an async test, call it through `asyncio.to_thread`."""
    return CliRunner().invoke(
        main,
        [str(arg) for arg in args],
        input=answers,
        env={name: str(value) for name, value in environment.items()},
        catch_exceptions=False,
    )


def refusal(result):
    """The one line with which a command failed."""
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line
