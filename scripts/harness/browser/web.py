"""The browsers' whole web: a proxy that serves the pages given to it and forwards nothing."""

import ssl

import trustme

from scripts.harness.browser.loopback import LoopbackServer, QuietHandler


class Web:
    def __init__(self):
        self.pages = {}
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        trustme.CA().issue_cert("skimlight.test").configure_cert(self.tls)
        self.server = LoopbackServer(Handler, self)
        self.port = self.server.server_port

    def serve(self, url, body, content_type="text/html; charset=utf-8", headers=None):
        data = body.encode() if isinstance(body, str) else body
        self.pages[url] = (
            data,
            {"Content-Type": content_type, "Cache-Control": "no-store", **(headers or {})},
        )
        return url

    def close(self):
        self.server.close()


class Handler(QuietHandler):
    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        with self.server.owner.tls.wrap_socket(self.connection, server_side=True) as tunnel:
            Handler(tunnel, self.client_address, self.server)

    def do_GET(self):
        url = self.path if "://" in self.path else f"https://{self.headers['Host']}{self.path}"
        pages = self.server.owner.pages
        page = pages.get(url) or pages.get(url.partition("?")[0])
        if page:
            self.reply(200, *page)
        else:
            self.reply(404, b"", {})
