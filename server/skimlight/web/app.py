"""The Flask app factory, and the checks on who may call."""

import re

from flask import Flask, Response, request
from flask_cors import CORS

from skimlight.document import limits
from skimlight.errors import SkimlightError
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.questions.download import ModelDownload
from skimlight.web.failures import answer_failure
from skimlight.web.files import RAW_BYTES, file_routes
from skimlight.web.notebook import notebook_routes
from skimlight.web.openapi import description
from skimlight.web.questions import question_routes
from skimlight.web.routes import page_routes, quick_routes

_EXTENSION_ORIGIN = re.compile(r"(?:chrome|moz|safari-web)-extension://[\w-]+\Z")
_LOOPBACK_HOST = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?\Z", re.IGNORECASE)


def create_app(provider: KnowledgeProvider, command: str = "skimlight") -> Flask:
    """Build the app. `command` runs this install, and the extension shows it in its advice."""
    app = Flask("skimlight", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.MAX_REQUEST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    # Only Firefox needs CORS, and only once its host permission has been revoked.
    CORS(app, origins=[_EXTENSION_ORIGIN], always_send=False, allow_headers=["Content-Type", "Authorization"])
    app.before_request(_check_caller)
    app.after_request(_add_privacy_headers)
    app.register_error_handler(Exception, answer_failure)
    model = ModelDownload()
    quick = quick_routes(provider, model, command)
    for routes in (page_routes(provider), question_routes(model), quick, file_routes(), notebook_routes()):
        app.register_blueprint(routes, url_prefix="/v1")
    app.add_url_rule("/v1/openapi.json", view_func=description)
    app.add_url_rule("/", view_func=_front_page)
    return app


def _check_caller() -> None:
    """Refuse web pages. Outside the notebook there is no key, so these checks are all that keeps them out."""
    # Any other Host means DNS rebinding: a page has pointed its own name at 127.0.0.1.
    if not _LOOPBACK_HOST.match(request.headers.get("Host", "")):
        raise SkimlightError(
            "forbidden", "Skimlight answers only at 127.0.0.1 or localhost. Use one of those."
        )
    origin = request.headers.get("Origin")
    if origin is not None and not _EXTENSION_ORIGIN.match(origin):
        raise SkimlightError(
            "forbidden", "Web pages may not call Skimlight. Use the extension, or send no Origin."
        )
    # A page can send neither type without a preflight request, which is refused.
    allowed = ("application/json", RAW_BYTES) if request.blueprint == "files" else ("application/json",)
    if request.method == "POST" and request.url_rule is not None and request.mimetype not in allowed:
        raise SkimlightError("not-json", "Send the body as JSON, with Content-Type: application/json.")


def _front_page() -> Response:
    """Greet a user who opens the address that `serve` prints."""
    text = "Skimlight is running. Use it through its browser extension; /v1/openapi.json describes the API.\n"
    return Response(text, mimetype="text/plain")


def _add_privacy_headers(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    response.headers["X-Content-Type-Options"] = "nosniff"
    # A page's no-cors request has no Origin. This makes it fail, so that it cannot detect the server.
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response
