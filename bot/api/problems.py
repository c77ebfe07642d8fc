"""The API's error responses. Each has one shape: a sentence that names the cause."""

import logging
from collections.abc import Iterable
from itertools import islice
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.routing import compile_path

from actions.errors import NotFound, Outdated, Refused, TooMany
from bot.turns.requests import AwaitsTap, NotAdmitted
from store.errors import Conflict, StoreDown

log = logging.getLogger(__name__)

MAX_CAUSES = 5
LONGEST_NAME = 60
STORE_DOWN = "Redis cannot be reached or cannot write. Try again shortly."
CONTENDED = "Other changes kept getting in first, so nothing was changed. Try again."
_STATUSES = {NotAdmitted: 403, NotFound: 404, AwaitsTap: 409, Outdated: 409, TooMany: 429}
_MEANINGS = {
    400: "The body is not JSON, or is nested too deeply",
    401: "The token is missing or wrong",
    403: "The caller may not do this",
    404: "There is no such record",
    409: "It cannot be done as things stand",
    413: "The body is too large",
    422: "A value cannot be used",
    429: "Too many requests or unfinished tasks",
    503: "Redis cannot be reached",
}


class Problem(BaseModel):
    detail: str


def refusal(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, headers)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """The OpenAPI descriptions of these error statuses, for a route's `responses`."""
    content = {"application/json": {"schema": Problem.model_json_schema()}}
    return {status: {"description": _MEANINGS[status], "content": content} for status in statuses}


def explain_errors(api: FastAPI) -> None:
    """Installs the handlers that turn exceptions into error responses."""

    @api.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        return refusal(422, causes(error.errors()))

    @api.exception_handler(405)
    async def wrong_method(request: Request, _: Exception) -> JSONResponse:
        # FastAPI would name only the methods of the path's first route.
        paths = api.openapi()["paths"]
        methods = (
            method for path in paths if compile_path(path)[0].match(request.scope["path"]) for method in paths[path]
        )
        allowed = ", ".join(methods).upper() or "GET"
        return refusal(405, f"This path takes {allowed}.", {"Allow": allowed})

    @api.exception_handler(Refused)
    async def refused(_: Request, error: Refused) -> JSONResponse:
        return refusal(_STATUSES.get(type(error), 422), str(error))

    @api.exception_handler(Conflict)
    async def contended(_request: Request, _error: Conflict) -> JSONResponse:
        return refusal(409, CONTENDED)

    @api.exception_handler(StoreDown)
    async def store_down(_: Request, error: StoreDown) -> JSONResponse:
        log.debug("A request was refused: %s", error)
        return refusal(503, STORE_DOWN, {"Retry-After": "5"})


def causes(problems: Iterable[dict[str, Any]]) -> str:
    """The first few validation errors as one line, each with the name of its field."""
    return "; ".join(map(_cause, islice(problems, MAX_CAUSES)))


def _cause(problem: dict[str, Any]) -> str:
    place, *path = problem["loc"]
    if place == "body" and not path:
        return "The body must be a JSON object"
    return f"{'.'.join(map(str, path))[:LONGEST_NAME]}: {problem['msg']}"
