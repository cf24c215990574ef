"""Plays the story against a real Ollama. It proves the protocol and the checks, not quality."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from huggingface_hub import snapshot_download

from graph.metrics import DRAFTS, MODEL_CALLS
from tests.conversations import play
from tests.conversations.stage import Stage, StepError
from tests.support.servers import run
from tests.support.waiting import eventually

WEIGHTS = "HuggingFaceTB/SmolLM2-135M-Instruct"
SECONDS_A_TURN = 240
MODELFILE = '''FROM {folder}
TEMPLATE """{{{{ range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_predict 400
PARAMETER temperature 0
PARAMETER num_thread 1
'''


class OllamaStage(Stage):
    def __init__(self, shop, url, failures):
        super().__init__(shop)
        self.settings |= {"model_url": url, "model": "small", "model_seconds": SECONDS_A_TURN}
        self.failures = failures
        shop.patience_seconds += SECONDS_A_TURN

    async def play(self, step):
        try:
            await super().play(step)
        except (StepError, TimeoutError):
            self.failures.append(step.line)
            raise


@contextmanager
def ollama(home):
    """A server of its own on loopback, with the model imported. Gives its URL."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    host = f"127.0.0.1:{address[1]}"
    variables = {"PATH": os.environ["PATH"], "HOME": str(home), "OLLAMA_HOST": host}
    variables["OLLAMA_NO_CLOUD"] = "1"
    weights = snapshot_download(WEIGHTS, allow_patterns=["*.json", "*.safetensors", "merges.txt"])
    (home / "Modelfile").write_text(
        MODELFILE.format(folder=shutil.copytree(weights, home / "small"))
    )
    with (home / "log").open("w") as log:
        server = subprocess.Popen(["ollama", "serve"], env=variables, stdout=log, stderr=log)
        try:
            run(eventually(partial(_listens, address)))
            create = ["ollama", "create", "small", "-f", home / "Modelfile"]
            subprocess.run(create, env=variables, check=True, stdout=log, stderr=log)
            yield f"http://{host}/v1"
        finally:
            server.terminate()
            server.wait()


def _listens(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0


def _counts(counter):
    samples = (each for metric in counter.collect() for each in metric.samples)
    return {e.labels["outcome"]: int(e.value) for e in samples if e.name.endswith("_total")}


def main():
    if shutil.which("ollama") is None:
        sys.exit("Install Ollama first, from ollama.com or conda-forge.")
    failures, story = [], Path(__file__).with_name("the_story.txt")
    with tempfile.TemporaryDirectory() as home, ollama(Path(home)) as url:
        play.main([story], partial(OllamaStage, url=url, failures=failures))
    sys.stdout.write(f"Calls: {_counts(MODEL_CALLS)}\nDrafts: {_counts(DRAFTS)}\n")
    if failures or "ok" not in _counts(MODEL_CALLS):
        sys.exit(f"Steps that failed: {failures}" if failures else "The model never answered.")


if __name__ == "__main__":
    main()
