"""Turn every exception into a response of the form {"error": {"code", "message"}}."""

import sys
import traceback

from flask import Response, jsonify, request
from werkzeug.exceptions import HTTPException

from skimlight.errors import SkimlightError

_STATUS = {
    "bad-request": 400,
    "abandoned": 400,
    "no-secret": 401,
    "forbidden": 403,
    "not-found": 404,
    "too-large": 413,
    "not-json": 415,
    "busy": 503,
    "disk-full": 507,
}
_UNPROCESSABLE = 422


def _failure(code: str, message: str, status: int) -> Response:
    response = jsonify(error={"code": code, "message": message})
    response.status_code = status
    if code == "busy":
        response.headers["Retry-After"] = "1"
    return response


def answer_failure(error: Exception) -> Response:
    if isinstance(error, SkimlightError):
        return _failure(error.code, error.message, _STATUS.get(error.code, _UNPROCESSABLE))
    if isinstance(error, HTTPException):
        return _http_failure(error)
    # An exception's message may quote the page, so only its type and place are logged.
    print(*traceback.format_tb(error.__traceback__), type(error).__name__, sep="", file=sys.stderr)
    return _failure(
        "internal", "Skimlight failed on this request. Run `skimlight doctor`, and report it.", 500
    )


def _http_failure(error: HTTPException) -> Response:
    if error.code == 413:
        limit = (request.max_content_length or 0) // 2**20
        return _failure("too-large", f"The request is over {limit} MB. Send the text in parts.", 413)
    code = error.name.lower().replace(" ", "-")
    response = _failure(code, f"{error.name}. GET /v1/openapi.json lists the routes.", error.code or 400)
    response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
    return response
