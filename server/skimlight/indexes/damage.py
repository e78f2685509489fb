"""Damage that changed no file's size or date. It shows first as some odd failure, far from its cause."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from skimlight.errors import SkimlightError
from skimlight.indexes.catalogue import examine

_findings = 0


def is_unexplained(error: BaseException) -> bool:
    """A panic in tantivy is no `Exception`, and its class cannot be imported."""
    is_failure = isinstance(error, Exception) or type(error).__name__ == "PanicException"
    return is_failure and not isinstance(error, SkimlightError)


def damage_to(folder: Path) -> SkimlightError | None:
    """Reads every file. Whatever this finds, the next `choose_index` knows too."""
    global _findings
    problem = examine(folder, thorough=True).problem
    if problem is None:
        return None
    _findings += 1
    return SkimlightError(problem.code, problem.message)


def damage_findings() -> int:
    """Grows whenever `damage_to` finds some, so that whoever has an index open knows to look again."""
    return _findings


@contextmanager
def explained_damage(folders: Callable[[], Iterable[Path]]) -> Iterator[None]:
    """If the indexes are whole, the failure is Skimlight's own, and is left as it is."""
    try:
        yield
    except BaseException as error:
        if is_unexplained(error) and (damage := next(filter(None, map(damage_to, folders())), None)):
            raise damage from None
        raise
