"""The error type that users see, in a terminal, over HTTP and in Python."""


class SkimlightError(Exception):
    """A failure that the user can act on: `message` names the cause and the cure."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def invalid(message: str) -> SkimlightError:
    return SkimlightError("bad-request", message)
