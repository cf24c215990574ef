"""The embedded Hindsight, with a database of its own on the embedded PostgreSQL."""

import asyncio
import os
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from bot.background import in_background
from bot.embedded.locks import locked
from bot.embedded.postgres import MEMORY_DATABASE, Postgres, shared_postgres
from bot.embedded.programs import require_extra
from bot.embedded.server import HOST, Address, Server
from bot.settings import Settings
from graph.language.embedding import MODEL, WEIGHTS, model_folder

_INHERITED = (
    "PATH PYTHONPATH HOME LANG TMPDIR SSL_CERT_FILE SSL_CERT_DIR "
    "HTTPS_PROXY https_proxy NO_PROXY no_proxy"
)
_NO_TELEMETRY = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",  # pip, unlike `make install`, brings LiteLLM
}
_SERVER_SETTINGS = {
    "HOST": HOST,
    "TENANT_EXTENSION": "hindsight_api.extensions.builtin.tenant:ApiKeyTenantExtension",
    "MCP_ENABLED": "false",
    "EMBEDDINGS_PROVIDER": "onnx",
    "EMBEDDINGS_ONNX_MODEL_ID": MODEL,
    "EMBEDDINGS_ONNX_QUERY_PREFIX": "",
    "EMBEDDINGS_ONNX_PASSAGE_PREFIX": "",
    "RERANKER_PROVIDER": "rrf",
    "DB_POOL_MAX_SIZE": "20",
    "WORKER_ID": "tellonce",
    # By default every bank gets indexes of its own, which fails near 2,000 customers.
    "VECTOR_INDEX_MIN_ROWS": "10000",
    # Traces keep a customer's text after it is deleted, and the info log quotes queries.
    "LLM_TRACE_ENABLED": "false",
    "LOG_LEVEL": "warning",
}


@asynccontextmanager
async def running_hindsight(settings: Settings) -> AsyncIterator[Address]:
    """Where Hindsight will answer. It is fetched, started and restarted in the background."""
    require_extra("hindsight_api", "HINDSIGHT_URL")
    server = Server("hindsight", settings.home.absolute(), stop_signal=signal.SIGTERM)
    configuration = repr((version("hindsight-api-slim"), _language_model(settings)))
    async with shared_postgres(settings) as postgres, server.shared(configuration) as address:

        async def start() -> None:
            model = await asyncio.to_thread(model_folder, settings.embedding_model_folder)
            await postgres.start()
            await server.start(lambda: _launch(server, address, postgres, model.absolute()))

        async with (
            in_background(postgres.watch()),
            in_background(server.watch(start)),
        ):
            yield address


async def _launch(server: Server, address: Address, postgres: Postgres, model: Path) -> None:
    options = {
        **_SERVER_SETTINGS,
        "PORT": str(address.port),
        "TENANT_API_KEY": address.secret,
        "DATABASE_URL": await postgres.create_database(MEMORY_DATABASE),
        "EMBEDDINGS_ONNX_MODEL_PATH": str(model / WEIGHTS),
        "EMBEDDINGS_ONNX_TOKENIZER_NAME_OR_PATH": str(model),
    }
    environment = {
        **{name: os.environ[name] for name in _INHERITED.split() if name in os.environ},
        **_NO_TELEMETRY,
        **{f"HINDSIGHT_API_{name}": value for name, value in options.items()},
        **_language_model(postgres.settings),
    }
    # Hindsight lets the nearest .env override its environment, so it must find an empty one.
    (server.folder / ".env").touch()
    # It is a user of PostgreSQL too, which therefore stays up under a leftover Hindsight.
    async with locked(postgres.server.users_file, shared=True) as use:
        await server.spawn(
            [sys.executable, "-m", "bot.embedded.hindsight_main"],
            holding=[use.fileno()],
            cwd=server.folder,
            env=environment,
        )


def _language_model(settings: Settings) -> dict[str, str]:
    common = {
        "HINDSIGHT_API_LLM_MODEL": settings.model,
        # Memory must come up while the model is down.
        "HINDSIGHT_API_SKIP_LLM_VERIFICATION": "true",
    }
    if settings.model_url:
        return common | {
            "HINDSIGHT_API_LLM_PROVIDER": "openai",
            "HINDSIGHT_API_LLM_BASE_URL": settings.model_url,
            "HINDSIGHT_API_LLM_API_KEY": settings.endpoint_key,
        }
    if not settings.google_api_key:
        return {"HINDSIGHT_API_LLM_PROVIDER": "none"}
    endpoint = settings.gemini_base_url
    return common | {
        "HINDSIGHT_API_LLM_PROVIDER": "gemini",
        "HINDSIGHT_API_LLM_API_KEY": settings.google_api_key.get_secret_value(),
        **({"GOOGLE_GEMINI_BASE_URL": endpoint} if endpoint else {}),
    }
