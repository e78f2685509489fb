"""Where the server listens."""

HOST = "127.0.0.1"
DEFAULT_PORT = 7411
USE_ANOTHER_PORT = "Run `skimlight serve --port N`, and set that port in the extension's options."
