"""Who may call. There is no pairing step, so these checks are all that keeps web pages out."""

import re

from flask import request

from skimlight.errors import SkimlightError

EXTENSION_ORIGIN = re.compile(r"(?:chrome|moz|safari-web)-extension://[\w-]+\Z")
_LOOPBACK_HOST = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?\Z", re.IGNORECASE)


def refuse_strangers() -> None:
    # A foreign Host is how a page that has rebound its own name to 127.0.0.1 shows up.
    if not _LOOPBACK_HOST.match(request.headers.get("Host", "")):
        raise SkimlightError(
            "forbidden", "Skimlight answers only at 127.0.0.1 or localhost. Use one of those."
        )
    origin = request.headers.get("Origin")
    if origin is not None and not EXTENSION_ORIGIN.match(origin):
        raise SkimlightError(
            "forbidden", "Web pages may not call Skimlight. Use the extension, or send no Origin."
        )
    if request.method == "POST" and request.url_rule is not None and request.mimetype != "application/json":
        raise SkimlightError("not-json", "Send the body as JSON, with Content-Type: application/json.")
