"""An encyclopedia article, and helpers for its title."""

import re
from dataclasses import dataclass

from skimlight.document import Section
from skimlight.document.holes import HOLE

FORMULA = f" {HOLE} "
"""What stands for a formula in an article's text."""
_QUALIFIER = re.compile(r" \([^()]*\)$")


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    sections: tuple[Section, ...]
    url: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.title, *self.aliases)

    @property
    def paragraphs(self) -> list[str]:
        return [paragraph for section in self.sections for paragraph in section.paragraphs]


def unqualified(title: str) -> str:
    """Strip a title's qualifier: 'Mercury (planet)' gives 'Mercury'."""
    return _QUALIFIER.sub("", title)


def qualifier(title: str) -> str:
    """Return a title's qualifier: 'Mercury (planet)' gives 'planet'."""
    return title[len(unqualified(title)) + 2 : -1]
