"""Run the app under waitress, on loopback only."""

import json
import logging
import socket
import sys
from typing import Any

from flask import Flask, has_request_context, request
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from skimlight.document import limits
from skimlight.errors import SkimlightError
from skimlight.runtime.home import HOST, USE_ANOTHER_PORT
from skimlight.web.heap import return_free_memory, share_one_heap
from skimlight.web.idle import IDLE_SECONDS, Pause, keep_within_budget, rest
from skimlight.web.queues import MAX_WAITING
from skimlight.web.warm_up import warm_up

# Enough that status and lookups find a thread even when every lane is full.
_THREADS = 3 * (MAX_WAITING + 1) + 8
_NEVER_SPILL = 2**30
# Trimming the heap takes some milliseconds, which no answer should wait for.
_TRIM_SECONDS = 0.2


class _JsonErrorTask(ErrorTask):
    """Waitress turns some requests away before the app sees them, and would do so in plain text."""

    request: Any

    def execute(self) -> None:
        refusal = self.request.error
        if refusal.code in (413, 431):
            error = {"code": "too-large", "message": "The request is far too large. Send the text in parts."}
        else:
            error = {"code": "bad-request", "message": "This is not well-formed HTTP. Try another client."}
        body = json.dumps({"error": error}).encode()
        self.status = f"{refusal.code} {refusal.reason}"
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish, self.content_length = True, len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonErrorTask


def listen(port: int) -> socket.socket:
    listener = socket.socket()
    try:
        # On Windows this option would let two programs share the port; elsewhere it allows a quick restart.
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((HOST, port))
        listener.listen()
    except OSError as error:
        listener.close()
        raise SkimlightError(
            "port-taken", f"Cannot listen on port {port}: {error.strerror}. {USE_ANOTHER_PORT}"
        ) from None
    return listener


def _rest_between_requests(app: Flask) -> None:
    pauses = (Pause(_TRIM_SECONDS, return_free_memory), Pause(IDLE_SECONDS, rest))

    def postpone(_error: BaseException | None = None) -> None:
        # The extension asks for the status whenever one of its pages is open.
        if not has_request_context() or request.method == "POST":
            keep_within_budget()
            for pause in pauses:
                pause.postpone()

    app.teardown_request(postpone)
    postpone()


def run(app: Flask, listener: socket.socket) -> None:
    share_one_heap()
    _rest_between_requests(app)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    warm_up()
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=300,
        max_request_body_size=2 * limits.MAX_FILE_BYTES,
        # Waitress would otherwise buffer long pages and answers in temporary files.
        inbuf_overflow=_NEVER_SPILL,
        outbuf_overflow=_NEVER_SPILL,
        # Lets a job, waiting or running, see that its caller has hung up.
        channel_request_lookahead=1,
        ident="skimlight",
    )
    server.channel_class = _Channel
    server.run()
