"""POST /v1/read: a file's bytes as a Document."""

import base64
import io
import json

from flask import Blueprint, Response, request

from skimlight.document import Json, limits
from skimlight.document.fields import checked
from skimlight.document.json_form import document_json, load_object
from skimlight.document.options import PostedFile
from skimlight.errors import SkimlightError, invalid
from skimlight.readers.failures import too_large
from skimlight.readers.files import read_document
from skimlight.web.queues import JobQueue

# Base64 takes four bytes for three, and some encoders break it into lines.
_MAX_BODY_BYTES = limits.MAX_FILE_BYTES * 7 // 5
# Each request that waits holds its file in memory.
_MAX_WAITING = 3
_MAX_CONTAINERS = 10_000
_ROOM_FOR_OPTIONS = 4096


def _posted_file() -> tuple[bytes, str]:
    text = request.get_data(cache=False)
    # Parsed, a body this large made of tiny lists or objects would take gigabytes.
    if text.count(b",") + text.count(b"[") > _MAX_CONTAINERS:
        raise invalid('Send only {"name": "paper.pdf", "data": "the file in base64"}.')
    posted = checked(load_object(text), PostedFile)
    if posted.data is None:
        raise invalid('data is missing. Send {"name": "paper.pdf", "data": "the file in base64"}.')
    try:
        data = base64.b64decode(posted.data.replace("\n", "").replace("\r", ""), validate=True)
    except ValueError:
        raise invalid("data must be the file's bytes in base64, with no prefix.") from None
    return data, posted.name


def file_routes() -> Blueprint:
    routes = Blueprint("files", __name__)
    queue = JobQueue(_MAX_WAITING)

    @routes.post("/read")
    def read() -> Response:
        request.max_content_length = _MAX_BODY_BYTES
        if (request.content_length or 0) > _MAX_BODY_BYTES:
            raise too_large()
        return _answer(queue.run(_read_posted_file))

    return routes


def _read_posted_file() -> Json:
    data, name = _posted_file()
    return document_json(read_document(io.BytesIO(data), name))


def _answer(document: Json) -> Response:
    """Serialise a document compactly. Refuse one that is too large to send on to the other routes."""
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    body = text.encode(errors="backslashreplace")
    if len(body) + _ROOM_FOR_OPTIONS > limits.MAX_REQUEST_BYTES:
        raise SkimlightError(
            "too-large",
            f"This file's text is over {limits.MAX_REQUEST_BYTES // 2**20} MB, which is the most that the "
            "server ranks at once. Split it into parts, or give it to `skimlight terms`.",
        )
    return Response(body, mimetype="application/json")
