"""POST /v1/read: a file's bytes as a Document."""

import binascii
import codecs
import io
import json

import msgspec
from flask import Blueprint, Response, request

from skimlight.document import Json, limits
from skimlight.document.fields import checked
from skimlight.document.json_form import document_json
from skimlight.document.options import PostedFile
from skimlight.document.unread import unread_notices
from skimlight.errors import SkimlightError, invalid
from skimlight.readers.failures import too_large
from skimlight.readers.files import read_document
from skimlight.web.answers import answer_json
from skimlight.web.queues import JobQueue

RAW_BYTES = "application/octet-stream"
# Base64 takes four bytes for three, and some encoders break it into lines.
_MAX_BODY_BYTES = limits.MAX_FILE_BYTES * 7 // 5
# Each request that waits holds its file, in memory or in a temporary file.
_MAX_WAITING = 3
_MAX_CONTAINERS = 10_000
_ROOM_FOR_OPTIONS = 4096
_EXAMPLE = '{"name": "paper.pdf", "data": "the file in base64"}'


def file_routes() -> Blueprint:
    routes = Blueprint("files", __name__)
    queue = JobQueue(_MAX_WAITING)

    @routes.post("/read")
    def read() -> Response:
        request.max_content_length = most = (
            limits.MAX_FILE_BYTES if request.mimetype == RAW_BYTES else _MAX_BODY_BYTES
        )
        if (request.content_length or 0) > most:
            raise too_large("This file", limits.MAX_FILE_BYTES)
        return _answer(queue.run(_read_posted_file))

    return routes


def _read_posted_file() -> Json:
    if request.mimetype == RAW_BYTES:
        document = read_document(request.stream, request.args.get("name", ""))
    else:
        document = read_document(*_decoded(checked(_posted_object(), PostedFile)))
    notices = [answer_json(notice) for notice in unread_notices(document)]
    return document_json(document) | ({"notices": notices} if notices else {})


def _posted_object() -> Json:
    """Parse the body with msgspec, which makes one copy of the file where `json` makes two."""
    text = request.get_data(cache=False).removeprefix(codecs.BOM_UTF8)
    # Parsed, a body this large made of tiny lists or objects would take gigabytes.
    if text.count(b",") + text.count(b"[") > _MAX_CONTAINERS:
        raise invalid(f"Send only {_EXAMPLE}.")
    try:
        return msgspec.json.decode(text, type=Json)
    except (ValueError, RecursionError) as error:
        raise invalid(f"This is not a valid JSON object ({error}). Send {_EXAMPLE}.") from None


def _decoded(posted: PostedFile) -> tuple[io.BytesIO, str]:
    if posted.data is None:
        raise invalid(f"data is missing. Send {_EXAMPLE}.")
    try:
        data = binascii.a2b_base64(posted.data.replace("\n", "").replace("\r", ""), strict_mode=True)
    except ValueError:
        raise invalid("data must be the file's bytes in base64, with no prefix.") from None
    return io.BytesIO(data), posted.name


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
