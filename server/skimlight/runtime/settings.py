"""The user's settings. They live in a file, so that a server started at login has them too."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from skimlight.document import Json, Notice
from skimlight.errors import SkimlightError
from skimlight.runtime.home import home_folder, real_path, write_private

ENGLISH_WIKIPEDIA = "https://en.wikipedia.org/w/api.php"
LANGUAGE_SLOT = "{language}"
"""In a wiki's address, this stands for the code of the language."""
VARIABLES = {"contact": "SKIMLIGHT_CONTACT", "wiki": "SKIMLIGHT_WIKI"}
_FORMAT = 1
_CONTACT = re.compile(r"[^\s@]+@[^\s@]+\.[^\s@]+|https?://\S+|[\w:-]+; ?User:.+")
_LONGEST_CONTACT = 200


@dataclass(frozen=True, slots=True)
class Settings:
    contact: str = ""
    """How Wikimedia can reach the user. Giving one raises the rate limit."""
    wiki: str = ENGLISH_WIKIPEDIA
    """The address of a MediaWiki's api.php."""
    notices: tuple[Notice, ...] = ()
    """What had to be repaired to read these."""


def checked_contact(contact: str) -> str:
    if len(contact) > _LONGEST_CONTACT or not contact.isprintable() or not _CONTACT.fullmatch(contact):
        raise SkimlightError(
            "bad-setting",
            "The contact must be your e-mail address, your web page, or 'wikipedia:en; User:Name'. "
            "Correct it with `skimlight settings --contact`, or in SKIMLIGHT_CONTACT.",
        )
    return contact


def checked_wiki(address: str) -> str:
    """Validate a wiki's address, and return that of its api.php."""
    with suppress(ValueError):
        parts = urlsplit(address)
        is_plain = re.fullmatch(r"[^\s?#@]+", address) and address.isprintable()
        if is_plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            if parts.path.endswith(".php"):
                return address
            if parts.hostname.endswith(".wikipedia.org"):
                return f"https://{parts.hostname}/w/api.php"
            return address.rstrip("/") + "/api.php"
    raise SkimlightError(
        "bad-setting",
        f"The wiki must be a plain http(s) address, such as {ENGLISH_WIKIPEDIA}. "
        "Correct it with `skimlight settings --wiki`, or in SKIMLIGHT_WIKI.",
    )


_CHECKS: dict[str, Callable[[str], str]] = {"contact": checked_contact, "wiki": checked_wiki}


def settings_path() -> Path:
    return home_folder() / "settings.json"


def wiki_for(address: str, language: str) -> str:
    """Return the wiki to ask in a language. A private wiki is never swapped for Wikipedia."""
    if language != "en" and (urlsplit(address).hostname or "").endswith(".wikipedia.org"):
        return f"https://{language}.wikipedia.org/w/api.php"
    return address.replace(LANGUAGE_SLOT, language)


def read_settings() -> Settings:
    """Read the settings, repairing a damaged file. The environment overrides the file."""
    stored, notices = _stored()
    chosen = {name: os.environ.get(VARIABLES[name], "").strip() or stored.get(name) for name in _CHECKS}
    return Settings(
        **{name: _CHECKS[name](value) for name, value in chosen.items() if value}, notices=notices
    )


def chosen_wiki() -> str:
    """Return the wiki that `read_settings` would, without repairing anything."""
    stored = _parsed(settings_path()) if settings_path().exists() else {}
    wiki = (_parsed(_backup_path()) or {} if stored is None else stored).get("wiki")
    return checked_wiki(os.environ.get(VARIABLES["wiki"], "").strip() or wiki or ENGLISH_WIKIPEDIA)


def change_settings(changes: dict[str, str]) -> tuple[Notice, ...]:
    """Save changes. An empty value restores the default, and unknown keys are kept."""
    checked = {name: value.strip() and _CHECKS[name](value.strip()) for name, value in changes.items()}
    stored, notices = _stored()
    try:
        for path in (_backup_path(), settings_path()):
            _write(path, {"format": _FORMAT} | stored | checked)
    except OSError as error:
        raise SkimlightError(
            "unwritable",
            f"Cannot write {real_path(settings_path())}: {error.strerror}. Check the folder and the disk.",
        ) from None
    return notices


def _write(path: Path, stored: Json) -> None:
    write_private(path, json.dumps(stored, indent=2) + "\n")


def _backup_path() -> Path:
    """The backup. Without it, a damaged file would send a private wiki's terms to Wikipedia."""
    return home_folder() / "settings.spare.json"


def _stored() -> tuple[Json, tuple[Notice, ...]]:
    """Read the settings file. If it is damaged, move it aside and restore the backup."""
    path = settings_path()
    stored = _parsed(path) if path.exists() else {}
    if stored is not None:
        return stored, ()
    backup, aside = _parsed(_backup_path()), path.with_name("settings.damaged.json")
    with suppress(OSError):
        path.replace(aside)
        _write(path, backup or {"format": _FORMAT})
    remedy = "The settings last saved are" if backup else "The defaults are"
    message = (
        f"The settings file was damaged, and is now {aside.name}. {remedy} in use: see `skimlight settings`."
    )
    return backup or {}, (Notice("settings-repaired", message),)


def _parsed(path: Path) -> Json | None:
    try:
        stored = json.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError, RecursionError):
        return None
    is_valid = isinstance(stored, dict) and all(isinstance(stored.get(name, ""), str) for name in _CHECKS)
    return stored if is_valid else None
