import asyncio

import numpy as np
import pytest

from graph.language.embedding import WIDTH, Embedder, model_folder
from kb.errors import UserError


async def test_rows_are_unit_vectors_in_the_order_given(embedder):
    texts = ["the screen flickers all day long", "", "lunch", "\0\ud800", "x " * 40_000, "lunch"]
    together = await embedder.embed(texts)
    assert (together.shape, together.dtype) == ((6, WIDTH), np.float32)
    assert np.allclose(np.linalg.norm(together, axis=1), 1, atol=1e-4)
    from_folder = Embedder(model_folder(), all_cores=True)
    for text, row in zip(texts, together, strict=True):
        assert np.allclose((await from_folder.embed([text]))[0], row, atol=1e-4)


async def test_changing_a_result_does_not_change_the_next(embedder):
    (await embedder.embed(["no sound"]))[:] = 0
    assert (await embedder.embed(["no sound"])).any()


async def test_a_folder_without_the_model_is_named(tmp_path):
    with pytest.raises(UserError, match=r"has no onnx/model\.onnx"):
        await Embedder(tmp_path).load()


async def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "onnx").mkdir()
    for name in ("onnx/model.onnx", "config.json", "tokenizer.json", "tokenizer_config.json"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(UserError, match="is damaged"):
        await Embedder(tmp_path).load()


async def test_callers_who_share_a_batch_each_get_their_own_rows(embedder):
    texts = [f"printer {number} jams" for number in range(40)]
    calls = [asyncio.ensure_future(embedder.embed([text, "shared"])) for text in texts]
    await asyncio.sleep(0)
    calls.pop(1).cancel()
    del texts[1]
    rows = np.array(await asyncio.gather(*calls))
    assert np.allclose(rows[:, 0], await Embedder().embed(texts), atol=1e-4)
    assert np.allclose(rows[:, 1], rows[0, 1], atol=1e-4)


async def test_a_run_of_marks_costs_no_more_than_three(embedder):
    shouted, said = await embedder.embed(["It broke" + "!" * 40_000, "It broke!!!"])
    assert shouted.tolist() == said.tolist()
