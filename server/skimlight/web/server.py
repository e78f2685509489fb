"""Run the app under waitress, on loopback only."""

import logging
import socket
import sys
import threading

import waitress
from flask import Flask

from skimlight import limits
from skimlight.errors import SkimlightError
from skimlight.web.lanes import MAX_WAITING
from skimlight.web.warm_up import warm_up

HOST = "127.0.0.1"
# Enough that status and lookups find a thread even when every lane is full.
_THREADS = 3 * (MAX_WAITING + 1) + 8
_NEVER_SPILL = 2**30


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
            "port-taken",
            f"Cannot listen on port {port}: {error.strerror}. Skimlight may be running already. "
            "Otherwise run `skimlight serve --port N`, and set that port in the extension's options.",
        ) from None
    return listener


def run(app: Flask, listener: socket.socket) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    threading.Thread(target=warm_up, daemon=True).start()
    waitress.serve(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=300,
        max_request_body_size=2 * limits.MAX_FILE_BYTES,
        # Waitress would otherwise buffer long pages and answers in temporary files.
        inbuf_overflow=_NEVER_SPILL,
        outbuf_overflow=_NEVER_SPILL,
        # Lets a waiting request see that its caller has hung up.
        channel_request_lookahead=1,
        ident="skimlight",
    )
