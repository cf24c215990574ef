"""The OpenAPI document, made from the operations and shapes that serve the requests."""

from collections.abc import Iterator, Sequence
from http import HTTPStatus

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from bot.api.operation import IDEMPOTENCY_KEY, Operation
from bot.api.shapes import MAX_BODY_BYTES, Problem
from bot.slack.inbound import Json

_SCHEMA = "#/components/schemas/{model}"
_ERRORS = {
    HTTPStatus.UNAUTHORIZED: "The token is missing or wrong",
    HTTPStatus.NOT_FOUND: "There is no such ticket or customer",
    HTTPStatus.UNPROCESSABLE_ENTITY: "A field or parameter is not valid",
    HTTPStatus.SERVICE_UNAVAILABLE: "Try again after Retry-After",
}
_ERRORS_OF_A_POST = {
    HTTPStatus.BAD_REQUEST: "The body is no JSON",
    HTTPStatus.CONFLICT: "The desk refuses it, as when the ticket is closed",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: f"The body is over {MAX_BODY_BYTES:,} bytes",
}
_REFERENCE = {"name": "reference", "in": "path", "required": True, "schema": {"type": "string"}}
_KEY = {
    "name": IDEMPOTENCY_KEY,
    "in": "header",
    "description": "A request that repeats it gets the first one's ticket",
    "schema": {"type": "string"},
}


def document(prefix: str, operations: Sequence[Operation]) -> Json:
    paths: dict[str, Json] = {}
    for each in operations:
        paths.setdefault(prefix + each.path, {})[each.method.lower()] = _described(each)
    bodies = [each.takes for each in operations if each.method == "POST"]
    shapes: list[type[BaseModel]] = [Problem, *bodies, *(each.gives for each in operations)]
    _, schemas = models_json_schema([(each, "validation") for each in shapes], ref_template=_SCHEMA)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tellonce", "version": "1"},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _described(operation: Operation) -> Json:
    has_body = operation.method == "POST"
    errors = _ERRORS | (_ERRORS_OF_A_POST if has_body else {})
    responses = {
        operation.status: {"description": operation.status.phrase, **_content(operation.gives)},
        **{status: {"description": why, **_content(Problem)} for status, why in errors.items()},
    }
    described = {
        "operationId": operation.run.__name__,
        "summary": operation.run.__doc__,
        "parameters": list(_parameters(operation)),
        "responses": {str(status.value): responses[status] for status in sorted(responses)},
    }
    body = {"requestBody": {"required": True, **_content(operation.takes)}} if has_body else {}
    return described | body


def _parameters(operation: Operation) -> Iterator[Json]:
    if "{reference}" in operation.path:
        yield _REFERENCE
    if operation.is_keyed:
        yield _KEY
    if operation.method == "GET":
        for name, schema in operation.takes.model_json_schema()["properties"].items():
            # A query leaves a parameter out, and has no way to say null.
            value = schema["anyOf"][0] if "anyOf" in schema else schema
            description = schema.get("description", schema["title"])
            yield {"name": name, "in": "query", "description": description, "schema": value}


def _content(shape: type[BaseModel]) -> Json:
    schema = {"$ref": _SCHEMA.format(model=shape.__name__)}
    return {"content": {"application/json": {"schema": schema}}}
