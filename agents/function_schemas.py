"""Tool schemas without the bytes that tell a model nothing. Bounds are left out too: code enforces them."""

import inspect
from functools import cache
from typing import Any

from pydantic import BaseModel

_NOISE = {
    "title",
    "default",
    "$defs",
    "$schema",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "minimum",
    "maximum",
}
MAX_DEPTH = 12
_TYPE_OF = {str: "string", bool: "boolean", int: "integer", float: "number"}
_TEXT = {"type": "string"}
_ANYTHING = [_TEXT, {"type": "number"}, {"type": "boolean"}, {"type": "array", "items": _TEXT}]


def _terse(schema: Any, definitions: dict[str, Any], depth: int = 0) -> Any:
    if isinstance(schema, list):
        return [_terse(each, definitions, depth) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if depth > MAX_DEPTH:  # a schema that refers to itself
        return {"type": "object"}
    schema = dict(schema)
    if "$ref" in schema:
        schema = definitions.get(schema.pop("$ref").rpartition("/")[2], {}) | schema
    choices = [choice for choice in schema.get("anyOf", []) if choice != {"type": "null"}]
    if len(choices) == 1:
        del schema["anyOf"]
        return _terse(choices[0] | schema, definitions, depth)
    return {
        key: {name: _terse(each, definitions, depth + 1) for name, each in value.items()}
        if key == "properties"
        else _terse(value, definitions, depth + 1)
        for key, value in schema.items()
        if key not in _NOISE and (key, value) != ("additionalProperties", False)
    }


def _typed(given: Any) -> dict[str, Any]:
    """The schema with a type on every field. Vertex refuses one without, and older llama.cpp takes it for an object."""
    schema: dict[str, Any] = dict(given) if isinstance(given, dict) else {}
    if choices := next((key for key in ("anyOf", "oneOf", "allOf") if isinstance(schema.get(key), list)), None):
        schema[choices] = [_typed(choice) for choice in schema[choices]]
    elif "type" not in schema:
        example = (schema.get("enum") or [schema.get("const")])[0]
        kind = "object" if "properties" in schema else "array" if "items" in schema else _TYPE_OF.get(type(example))
        schema |= {"type": kind} if kind else {"anyOf": _ANYTHING}
    if "properties" in schema:
        schema["properties"] = {name: _typed(each) for name, each in schema["properties"].items()}
    if schema.get("type") == "array":
        schema["items"] = _typed(schema.get("items"))
    if schema.get("additionalProperties") == {}:
        schema["additionalProperties"] = True
    return schema


def allowing_null(schema: Any) -> Any:
    """The schema with null allowed in each optional field, for a server that checks calls itself.

    Models send null for a field that they mean to leave out.
    """
    if not isinstance(schema, dict):
        return [allowing_null(each) for each in schema] if isinstance(schema, list) else schema
    schema = {key: allowing_null(value) for key, value in schema.items()}
    if schema.get("type") == "object" and "properties" in schema:
        required = schema.get("required", ())
        schema["properties"] = {
            name: each if name in required else _or_null(each) for name, each in schema["properties"].items()
        }
    return schema


def _or_null(field: dict[str, Any]) -> dict[str, Any]:
    if "anyOf" in field:
        return field | {"anyOf": [*field["anyOf"], {"type": "null"}]}
    if not isinstance(field.get("type"), str):
        return field
    return field | {"type": [field["type"], "null"]} | ({"enum": [*field["enum"], None]} if "enum" in field else {})


@cache
def function_schema(name: str, arguments: type[BaseModel]) -> dict[str, Any]:
    schema = arguments.model_json_schema()
    parameters = _typed(_terse(schema, schema.get("$defs", {})))
    parameters.pop("description", None)
    description = " ".join(inspect.cleandoc(arguments.__doc__ or "").split())
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}
