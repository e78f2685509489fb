"""Trace unexpected failures to index damage that changed no file's size or date."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import examine

_findings = 0


def is_unexplained(error: BaseException) -> bool:
    """Whether this is a crash, not a `SkimlightError`. Rust panics can be recognised only by name."""
    is_failure = isinstance(error, Exception) or type(error).__name__ == "PanicException"
    return is_failure and not isinstance(error, SkimlightError)


def damage_to(folder: Path) -> SkimlightError | None:
    """Checksum every file, and return any damage. The next `choose_index` then avoids the index."""
    global _findings
    problem = examine(folder, thorough=True).problem
    if problem is None:
        return None
    _findings += 1
    return SkimlightError(problem.code, problem.message)


def damage_findings() -> int:
    """Count the damage found so far. When it grows, holders of an open index choose again."""
    return _findings


@contextmanager
def explained_damage(folders: Callable[[], Iterable[Path]]) -> Iterator[None]:
    """Turn a crash into a `damaged-index` error if one of the indexes is damaged."""
    try:
        yield
    except BaseException as error:
        if is_unexplained(error) and (damage := next(filter(None, map(damage_to, folders())), None)):
            raise damage from None
        raise
