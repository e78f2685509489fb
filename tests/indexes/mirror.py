"""A file server on loopback that misbehaves on request."""

import hashlib
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PORTAL = b"<!DOCTYPE html><title>Sign in to the cafe's network</title>"


class Mirror(ThreadingHTTPServer):
    """`faults` are used up one a request: an HTTP status, "portal", "cut", "stall" or "no ranges"."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' * bool(tls)}://127.0.0.1:{self.server_port}"
        self.files, self.faults, self.requests = {}, deque(), []
        self.sends_etags = True
        self.resume = threading.Event()

    def handle_error(self, request, client_address):
        """Clients hang up on purpose here."""

    def ranges(self):
        return [headers.get("Range") for _, headers in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        mirror = self.server
        mirror.requests.append((self.path, self.headers))
        fault = mirror.faults.popleft() if mirror.faults else None
        content = mirror.files.get(self.path.partition("?")[0])
        if fault == "portal":
            self._answer(200, PORTAL, {"Content-Type": "text/html"})
        elif isinstance(fault, int) or content is None:
            self._answer(fault or 404, b"No", {"Retry-After": "7"} if fault == 429 else {})
        else:
            self._file(content, fault)

    def _file(self, content, fault):
        tag, size = f'"{hashlib.sha256(content).hexdigest()[:8]}"', len(content)
        first, _, last = self.headers.get("Range", "bytes=0-")[6:].partition("-")
        start, stop = int(first), min(int(last or size) + 1, size)
        if not (start or last) or fault == "no ranges" or self.headers.get("If-Range", tag) != tag:
            self._answer(200, content, {"ETag": tag}, fault)
        elif start >= size:
            self._answer(416, b"", {"Content-Range": f"bytes */{size}"})
        else:
            headers = {"Content-Range": f"bytes {start}-{stop - 1}/{size}", "ETag": tag}
            self._answer(206, content[start:stop], headers, fault)

    def _answer(self, status, body, headers, fault=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            if name != "ETag" or self.server.sends_etags:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2])
        if fault == "stall":
            self.server.resume.wait()
        if fault != "cut":
            self.wfile.write(body[len(body) // 2 :])
