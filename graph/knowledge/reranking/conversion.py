"""Making an ONNX model from the cross-encoder's weights, which spares every install torch."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from onnx import ModelProto

_LAYERS = 6

# A BERT classifier for one sequence, which needs no padding and so no mask: 12 heads of 32.
_GRAPH = """
<ir_version: 9, opset_import: ["" : 20]>
reranker (int64[n] tokens, int64[n] segments, int64[n] positions) => (float[1, 1] score)
<int64[3] in_heads = {{-1, 12, 32}}, int64[2] in_rows = {{-1, 384}}, int64[1] first = {{0}},
 float scale = {{0.17677669}}>
{{
    words = Gather(embeddings_word_embeddings_weight, tokens)
    sides = Gather(embeddings_token_type_embeddings_weight, segments)
    places = Gather(embeddings_position_embeddings_weight, positions)
    embedded = Sum(words, sides, places)
    {body}
}}
"""


def as_onnx(weights: Path) -> "ModelProto":
    import onnx
    from safetensors.numpy import load_file

    model = onnx.parser.parse_model(_GRAPH.format(body="\n".join(_body())))
    used = {name for node in model.graph.node for name in node.input}
    for key, array in load_file(weights).items():
        name = key.removeprefix("bert.").replace(".", "_")
        if name in used:
            # torch keeps a dense layer's matrix transposed.
            as_used = array if name.startswith("embeddings") else array.T
            model.graph.initializer.append(onnx.numpy_helper.from_array(as_used, name))
    return model


def _body() -> list[str]:
    lines = [_normalised("state0", "embedded", "embeddings")]
    for number in range(_LAYERS - 1):
        lines += _layer(number, asking=f"state{number}")
    return [
        *lines,
        # Only the first token is classified, so the last layer need work out no other.
        f"opening = Gather(state{_LAYERS - 1}, first)",
        *_layer(_LAYERS - 1, asking="opening"),
        _dense("pooling", f"state{_LAYERS}", "pooler_dense"),
        "pooled = Tanh(pooling)",
        _dense("score", "pooled", "classifier"),
    ]


def _layer(number: int, asking: str) -> list[str]:
    name, state = f"encoder_layer_{number}", f"state{number}"
    return [
        _heads(f"{name}_q", asking, f"{name}_attention_self_query", order="1, 0, 2"),
        _heads(f"{name}_k", state, f"{name}_attention_self_key", order="1, 2, 0"),
        _heads(f"{name}_v", state, f"{name}_attention_self_value", order="1, 0, 2"),
        f"{name}_affinity = MatMul({name}_q, {name}_k)",
        f"{name}_scaled = Mul({name}_affinity, scale)",
        f"{name}_attention = Softmax({name}_scaled)",
        f"{name}_by_head = MatMul({name}_attention, {name}_v)",
        f"{name}_by_token = Transpose<perm = [1, 0, 2]>({name}_by_head)",
        f"{name}_joined = Reshape({name}_by_token, in_rows)",
        _residual(f"{name}_attended", f"{name}_joined", asking, f"{name}_attention_output"),
        _dense(f"{name}_wide", f"{name}_attended", f"{name}_intermediate_dense"),
        f"{name}_active = Gelu({name}_wide)",
        _residual(f"state{number + 1}", f"{name}_active", f"{name}_attended", f"{name}_output"),
    ]


def _heads(result: str, given: str, weights: str, order: str) -> str:
    return f"""{_dense(f"{result}_rows", given, weights)}
        {result}_heads = Reshape({result}_rows, in_heads)
        {result} = Transpose<perm = [{order}]>({result}_heads)"""


def _residual(result: str, given: str, skipped: str, weights: str) -> str:
    return f"""{_dense(f"{result}_change", given, f"{weights}_dense")}
        {result}_sum = Add({result}_change, {skipped})
        {_normalised(result, f"{result}_sum", weights)}"""


def _dense(result: str, given: str, weights: str) -> str:
    return f"""{result}_product = MatMul({given}, {weights}_weight)
        {result} = Add({result}_product, {weights}_bias)"""


def _normalised(result: str, given: str, weights: str) -> str:
    scale_and_bias = f"{weights}_LayerNorm_weight, {weights}_LayerNorm_bias"
    return f"{result} = LayerNormalization<epsilon = 1e-12>({given}, {scale_and_bias})"
