"""The app factory."""

from flask import Flask, Response
from flask_cors import CORS

from skimlight import limits
from skimlight.knowledge.provider import KnowledgeProvider
from skimlight.web.failures import answer_failure
from skimlight.web.files import file_routes
from skimlight.web.guards import EXTENSION_ORIGIN, refuse_strangers
from skimlight.web.routes import page_routes, quick_routes


def create_app(provider: KnowledgeProvider) -> Flask:
    app = Flask("skimlight", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.MAX_REQUEST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    # Only Firefox needs CORS, and only once its host permission has been revoked.
    CORS(app, origins=[EXTENSION_ORIGIN], always_send=False, allow_headers=["Content-Type"])
    app.before_request(refuse_strangers)
    app.after_request(_never_stored)
    app.register_error_handler(Exception, answer_failure)
    for routes in (page_routes(provider), quick_routes(provider), file_routes()):
        app.register_blueprint(routes, url_prefix="/v1")
    return app


def _never_stored(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
