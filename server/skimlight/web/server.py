"""Run the app under waitress, on loopback only."""

import json
import logging
import socket
import sys
import threading
import time
from contextlib import suppress
from itertools import islice
from typing import Any

from flask import Flask, has_request_context, request
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from skimlight.document import Document, Section, limits
from skimlight.errors import SkimlightError
from skimlight.knowledge.base import KnowledgeBase
from skimlight.languages.english.language import ENGLISH
from skimlight.languages.english.words import lexicon
from skimlight.library import find_terms, summarise_sections
from skimlight.models.reranker import unload_reranker
from skimlight.runtime.activity import at_work
from skimlight.runtime.home import HOST, USE_ANOTHER_PORT
from skimlight.web.heap import share_one_heap, without_collecting
from skimlight.web.idle import IDLE_SECONDS, IdleTimer, is_use, keep_within_budget, release_memory
from skimlight.web.questions import MAX_WAITING_QUESTIONS
from skimlight.web.queues import MAX_WAITING

# Enough that status and lookups find a thread even when every queue is full.
_THREADS = 3 * (MAX_WAITING + 1) + 2 * (MAX_WAITING_QUESTIONS + 1) + 8
_NEVER_SPILL = 2**30
# Enough for a file of 40 MB in base64. A larger body waits in a temporary file that has no name.
_MOST_BYTES_IN_MEMORY = 56 * 2**20
_SAMPLE = Document((Section(("A glacier is a mass of ice. It leaves a moraine.",)),))
_COMMON_WORDS, _LATEST_YEAR = 40_000, 2100
# A page that is already waiting at start-up should have the processor first.
_WARM_UP_DELAY_SECONDS = 0.5


class _JsonErrorTask(ErrorTask):
    """Answer in JSON when waitress refuses a request before the app sees it."""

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


def _free_memory_between_requests(app: Flask) -> None:
    timer = IdleTimer(IDLE_SECONDS, release_memory)
    # The question model is large, and a reader may go on reading for hours after one question.
    model_timer = IdleTimer(IDLE_SECONDS, unload_reranker)

    def postpone(_error: BaseException | None = None) -> None:
        if not has_request_context() or is_use():
            keep_within_budget()
            timer.postpone()
        if has_request_context() and request.endpoint in ("questions.ask", "notebook.ask"):
            model_timer.postpone()

    app.teardown_request(postpone)
    postpone()


@at_work()
def _warm_up() -> None:
    """Load the models before the first request, and fill the word caches in the background."""
    # A broken install is explained in the answer to each request.
    with suppress(Exception), without_collecting():
        find_terms(_SAMPLE, knowledge=KnowledgeBase())
    threading.Thread(target=_fill_word_caches, daemon=True).start()


def _fill_word_caches() -> None:
    time.sleep(_WARM_UP_DELAY_SECONDS)
    summarise_sections(_SAMPLE, measures=False, knowledge=KnowledgeBase())
    entries = islice(lexicon().items(), _COMMON_WORDS)
    ENGLISH.describe([word if entry.lower_share > 0.3 else word.capitalize() for word, entry in entries])
    ENGLISH.describe([word.capitalize() for word in islice(lexicon(), _COMMON_WORDS // 5)])
    ENGLISH.describe(list(map(str, range(_LATEST_YEAR))))


def run(app: Flask, listener: socket.socket) -> None:
    share_one_heap()
    _free_memory_between_requests(app)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    _warm_up()
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=300,
        max_request_body_size=2 * limits.MAX_FILE_BYTES,
        # Waitress would otherwise buffer long pages and answers in temporary files.
        inbuf_overflow=_MOST_BYTES_IN_MEMORY,
        outbuf_overflow=_NEVER_SPILL,
        recv_bytes=2**18,
        # Lets a job, waiting or running, see that its caller has hung up.
        channel_request_lookahead=1,
        ident="skimlight",
    )
    server.channel_class = _Channel
    server.run()
