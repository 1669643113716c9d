"""From a refusal or an error to an HTTP status and one shape of JSON."""

import logging
from http import HTTPStatus
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException
from litestar.types import ExceptionHandlersMap
from msgspec import Struct

from affray.events.refusal import INVALID, Error, Refusal
from affray.events.store import StoreError, StoreFull, StoreUnreachable
from affray.projections.visibility.authorization import FORBIDDEN
from affray.workers.handler.players import STORE_TROUBLE

AnyRequest = Request[Any, Any, Any]

BAD_REQUEST = "bad_request"
_STATUSES = {
    INVALID: HTTPStatus.BAD_REQUEST,
    BAD_REQUEST: HTTPStatus.BAD_REQUEST,
    **dict.fromkeys(("bad_map", "needs_scale", "bad_scale"), HTTPStatus.BAD_REQUEST),
    "bad_token": HTTPStatus.UNAUTHORIZED,
    FORBIDDEN: HTTPStatus.FORBIDDEN,
    "foreign_host": HTTPStatus.FORBIDDEN,
    "foreign_origin": HTTPStatus.FORBIDDEN,
    "unknown_encounter": HTTPStatus.NOT_FOUND,
    "unknown_token": HTTPStatus.NOT_FOUND,
    "unknown_route": HTTPStatus.NOT_FOUND,
    "unknown_map": HTTPStatus.NOT_FOUND,
    "unknown_picture": HTTPStatus.NOT_FOUND,
    "not_in_roster": HTTPStatus.NOT_FOUND,
    "not_in_bestiary": HTTPStatus.NOT_FOUND,
    "unknown_content": HTTPStatus.NOT_FOUND,
    "unknown_prepared": HTTPStatus.NOT_FOUND,
    "bad_content": HTTPStatus.UNPROCESSABLE_ENTITY,
    "wrong_method": HTTPStatus.METHOD_NOT_ALLOWED,
    "too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "headers_too_large": HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
    "odds_busy": HTTPStatus.SERVICE_UNAVAILABLE,
    "odds_interrupted": HTTPStatus.SERVICE_UNAVAILABLE,
    "too_many_connections": HTTPStatus.SERVICE_UNAVAILABLE,
    StoreUnreachable.code: HTTPStatus.SERVICE_UNAVAILABLE,
    StoreFull.code: HTTPStatus.INSUFFICIENT_STORAGE,
}
_HEADERS = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "1", "Connection": "close"},
}

_log = logging.getLogger(__name__)


class Failure(Struct, frozen=True, kw_only=True):
    """Why a request was not carried out."""

    ok: bool = False
    error: Error


def status_of(error: Error) -> HTTPStatus:
    """Any refusal that is not listed is a conflict with how the fight stands."""
    return _STATUSES.get(error.code, HTTPStatus.CONFLICT)


def _failure(error: Error, status: HTTPStatus | None = None) -> Response[Failure]:
    status = status or status_of(error)
    return Response(Failure(error=error), status_code=status, headers=_HEADERS.get(status))


def _refused(_: AnyRequest, refusal: Refusal) -> Response[Failure]:
    return _failure(refusal.error)


def _store_failed(request: AnyRequest, error: StoreError) -> Response[Failure]:
    caller = request.state.get("caller")
    message = str(error) if caller and caller.audience.is_gm else STORE_TROUBLE
    status = _STATUSES.get(error.code, HTTPStatus.INTERNAL_SERVER_ERROR)
    return _failure(Error(error.code, message), status)


def _misdirected(request: AnyRequest, error: HTTPException) -> Response[Failure]:
    if error.status_code == HTTPStatus.NOT_FOUND:
        message = "There is no such route. They are listed at /schema/openapi.json."
        return _failure(Error("unknown_route", message))
    if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        response = _failure(Error("wrong_method", f"This route does not take {request.method}."))
        response.headers.update(error.headers or {})
        return response
    if error.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return _broke(request, error)
    faults = error.extra if isinstance(error.extra, list) else []
    listed = "; ".join(f"{fault.get('key')}: {fault.get('message')}" for fault in faults)
    return _failure(Error(BAD_REQUEST, listed or error.detail), HTTPStatus(error.status_code))


def _broke(request: AnyRequest, error: Exception) -> Response[Failure]:
    _log.error(
        "a request failed", exc_info=error, extra={"route": request.scope.get("path_template")}
    )
    message = "Affray met a fault of its own. The server's log has the details."
    return _failure(Error("internal_error", message), HTTPStatus.INTERNAL_SERVER_ERROR)


EXCEPTION_HANDLERS: ExceptionHandlersMap = {
    Refusal: _refused,
    StoreError: _store_failed,
    HTTPException: _misdirected,
    Exception: _broke,
}
