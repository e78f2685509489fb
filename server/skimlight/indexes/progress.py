"""How far a download or a build has come."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Progress:
    """The `download` field of /v1/status."""

    state: Literal["downloading", "building", "waiting", "failed"]
    message: str
    done: int = 0
    total: int | None = None
    unit: Literal["bytes", "articles"] = "bytes"


Report = Callable[[Progress], None]


def size_text(size: float) -> str:
    if size >= 1e9:
        return f"{size / 1e9:,.1f} GB"
    return f"{size / 1e6:.0f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"
