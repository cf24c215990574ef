"""An answer's JSON schema, in the plain form that every provider's strict mode takes."""

from functools import lru_cache
from typing import Any

from pydantic import BaseModel

_KEPT = ("type", "enum", "description")


@lru_cache(maxsize=8)
def strict_schema(answer: type[BaseModel]) -> dict[str, Any]:
    """With no references and no defaults, and every field required."""
    schema = answer.model_json_schema()
    return {"title": schema["title"], **_plain(schema, schema.get("$defs", {}))}


def _plain(node: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]]
    plain = {key: node[key] for key in _KEPT if key in node}
    if "items" in node:
        plain["items"] = _plain(node["items"], definitions)
    if fields := node.get("properties"):
        plain["properties"] = {name: _plain(each, definitions) for name, each in fields.items()}
        plain |= {"required": list(fields), "additionalProperties": False}
    return plain
