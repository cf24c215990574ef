"""PostgreSQL's programs: conda-forge's build, fetched once for every home on the machine."""

import asyncio
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from bot.embedded.locks import locked
from bot.settings import FOLDERS, Settings
from kb.errors import UserError

# A data folder belongs to one major version.
MAJOR_VERSION = 18


async def postgres_programs(settings: Settings) -> Path:
    """The folder that holds `postgres`, `initdb` and the rest."""
    if settings.postgres_bin:
        return _installed(settings.postgres_bin)
    prefix = FOLDERS.user_cache_path / f"postgresql-{MAJOR_VERSION}"
    complete = prefix / "complete"
    if not complete.exists():
        try:
            prefix.parent.mkdir(parents=True, exist_ok=True)
            async with locked(prefix.with_suffix(".lock")):
                if not complete.exists():
                    await _download(prefix)
                    complete.touch()
        except OSError as error:
            raise UserError(
                f"Cannot install PostgreSQL in {prefix}: {error.strerror}. "
                "Make that folder writable, or set TELLONCE_POSTGRES_BIN or DATABASE_URL."
            ) from error
    return prefix / "bin"


def require_extra(module: str, variable: str) -> None:
    if find_spec(module) is None:
        raise UserError(
            f"{variable} is not set, and the embedded servers are not installed. Set DATABASE_URL "
            "and HINDSIGHT_URL, or install Tellonce with its extra, tellonce[embedded]."
        )


def _installed(folder: Path) -> Path:
    if not (folder / "postgres").is_file():
        raise UserError(
            f"There is no postgres program in {folder}. "
            "Set TELLONCE_POSTGRES_BIN to PostgreSQL's bin folder, or unset it."
        )
    return folder.resolve()


async def _download(prefix: Path) -> None:
    import rattler

    print(f"Downloading PostgreSQL {MAJOR_VERSION} from conda-forge, once.", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    downloads = prefix.parent / "conda"
    try:
        records = await rattler.solve(
            ["conda-forge"],
            [f"postgresql={MAJOR_VERSION}", "pgvector"],
            gateway=rattler.Gateway(cache_dir=downloads, show_progress=True),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads, show_progress=True)
    except Exception as error:  # rattler's errors have no common base
        cause = str(error).partition("\n")[0]
        raise UserError(
            f"Cannot download PostgreSQL from conda-forge ({cause}). "
            "Check the network, or set TELLONCE_POSTGRES_BIN or DATABASE_URL."
        ) from error
    shutil.rmtree(downloads)
    # Whatever root's umask, the unprivileged user must be able to run the programs.
    if os.geteuid() == 0:
        prefix.parent.chmod(0o755)
        await asyncio.to_thread(subprocess.check_call, ["chmod", "-R", "a+rX", str(prefix)])
