import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class QuietHandler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def reply(self, status, body, headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


class LoopbackServer(ThreadingHTTPServer):
    """Serves in a thread of its own. Handlers find their `owner` on it."""

    request_queue_size = 64

    def __init__(self, handler, owner, port=0):
        super().__init__(("127.0.0.1", port), handler)
        self.owner = owner
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def handle_error(self, request, client_address):
        """Browsers hang up whenever they like."""

    def close(self):
        self.shutdown()
        self.server_close()
