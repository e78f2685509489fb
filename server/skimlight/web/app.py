"""The app factory."""

from flask import Flask, Response
from flask_cors import CORS

from skimlight.document import limits
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.web.failures import answer_failure
from skimlight.web.files import file_routes
from skimlight.web.guards import EXTENSION_ORIGIN, refuse_strangers
from skimlight.web.openapi import description
from skimlight.web.routes import page_routes, quick_routes


def create_app(provider: KnowledgeProvider, command: str = "skimlight") -> Flask:
    """`command` is what runs this install from a terminal, for the cures that the extension shows."""
    app = Flask("skimlight", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.MAX_REQUEST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    # Only Firefox needs CORS, and only once its host permission has been revoked.
    CORS(app, origins=[EXTENSION_ORIGIN], always_send=False, allow_headers=["Content-Type"])
    app.before_request(refuse_strangers)
    app.after_request(_kept_private)
    app.register_error_handler(Exception, answer_failure)
    for routes in (page_routes(provider), quick_routes(provider, command), file_routes()):
        app.register_blueprint(routes, url_prefix="/v1")
    app.add_url_rule("/v1/openapi.json", view_func=description)
    app.add_url_rule("/", view_func=_front_page)
    return app


def _front_page() -> Response:
    """For whoever follows the address that `serve` prints."""
    text = "Skimlight is running. Use it through its browser extension; /v1/openapi.json describes the API.\n"
    return Response(text, mimetype="text/plain")


def _kept_private(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    response.headers["X-Content-Type-Options"] = "nosniff"
    # A page's blind request carries no Origin. This makes it fail, as it would with no server here.
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response
