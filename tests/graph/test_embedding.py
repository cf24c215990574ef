import asyncio

import numpy as np
import pytest
from onnxruntime import InferenceSession

from graph import cache
from graph.language.embedding import WEIGHTS, WIDTH, Embedder, model_folder
from graph.language.small_models import open_tokenizer
from kb.errors import UserError


async def test_rows_are_unit_vectors_in_the_order_given(embedder):
    texts = ["the screen flickers all day long", "", "lunch", "\0\ud800", "x " * 40_000, "lunch"]
    together = await embedder.embed(texts)
    assert (together.shape, together.dtype) == ((6, WIDTH), np.float32)
    assert np.allclose(np.linalg.norm(together, axis=1), 1, atol=1e-4)
    from_folder = Embedder(model_folder())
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


async def test_a_row_depends_neither_on_its_company_nor_on_a_caller_who_leaves(embedder):
    texts = [f"printer {number} jams" for number in range(40)]
    embedder.expect(texts[:20])
    calls = [asyncio.ensure_future(embedder.embed([text, "shared"])) for text in texts]
    await asyncio.sleep(0)
    calls.pop(0).cancel()
    rows = np.array(await asyncio.gather(*calls))
    alone = await Embedder().embed([*texts[1:], "shared"])
    assert rows[:, 0].tolist() == alone[:-1].tolist()
    assert (rows[:, 1] == alone[-1]).all()


async def test_rows_can_be_compared_with_those_stored_by_the_full_model(embedder):
    texts = ["the screen flickers all day long", "How long is the warranty on a repair?", "VPN"]
    full = InferenceSession(model_folder() / WEIGHTS)
    tokenizer = open_tokenizer(model_folder() / "tokenizer.json", 512)
    for text, row in zip(texts, await embedder.embed(texts), strict=True):
        ids = np.array([tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        stored = full.run(None, inputs)[0][0].mean(axis=0)
        assert row @ stored / np.linalg.norm(stored) > 0.97


async def test_it_works_where_the_cache_cannot_be_written(embedder, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(cache, "user_cache_path", lambda _: tmp_path / "file")
    assert (await Embedder().embed(["no sound"]) == await embedder.embed(["no sound"])).all()


async def test_a_run_of_marks_costs_no_more_than_three(embedder):
    shouted, said = await embedder.embed(["It broke" + "!" * 40_000, "It broke!!!"])
    assert shouted.tolist() == said.tolist()
