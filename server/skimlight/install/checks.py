"""The checks of `skimlight doctor`. Each imports what it needs, so one broken part hides no other."""

import os
import platform
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Literal

from skimlight.errors import SkimlightError
from skimlight.install.autostart import login_entry
from skimlight.install.browsers import browsers, sandbox_advice
from skimlight.install.environment import carried_over, keep_offline, saved_environment
from skimlight.install.extension_folder import extension_folder
from skimlight.install.launcher import is_registered, launcher_fault, launcher_path
from skimlight.install.layout import as_typed
from skimlight.install.servers import server_log, server_on, version_on
from skimlight.runtime.home import (
    DEFAULT_PORT,
    USE_ANOTHER_PORT,
    home_folder,
    is_offline,
    private_folder,
    real_path,
)
from skimlight.version import __version__

_PROBE_SECONDS = 5
_REINSTALL = "Reinstall Skimlight; in a checkout, delete .venv and run scripts/run.py again."
# These load only when a job needs them, so ranking a sample would not show them to be broken.
_LATE_IMPORTS = (
    "flask_cors",
    "huggingface_hub",
    "lxml.etree",
    "arro3.io",
    "pypdfium2",
    "requests",
    "tantivy",
    "truststore",
    "waitress",
)


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Literal["ok", "note", "FAIL"]
    message: str
    """Unless all is well, it ends with the cure."""


Findings = Iterator[Finding]


def check_install() -> Findings:
    from skimlight.knowledge.base import KnowledgeBase
    from skimlight.library import find_terms, summarise_sections

    for module in _LATE_IMPORTS:
        import_module(module)
    sample = "A glacier is a mass of ice. It leaves a moraine."
    summarise_sections(sample, knowledge=KnowledgeBase())
    if find_terms(sample, knowledge=KnowledgeBase()).terms:
        yield Finding("ok", f"Skimlight {__version__} on Python {platform.python_version()} ranks a sample.")
    else:
        yield Finding("FAIL", f"No terms were found in a sample. {_REINSTALL}")


def check_extension() -> Findings:
    yield Finding("ok", str(extension_folder()))


def check_data() -> Findings:
    home = home_folder()
    try:
        tempfile.TemporaryFile(dir=private_folder(home)).close()
    except OSError as error:
        yield Finding(
            "FAIL",
            f"Cannot write in {real_path(home)}: {error.strerror}. Set SKIMLIGHT_HOME to another folder.",
        )
        return
    if os.name != "nt" and home.stat().st_mode & 0o077:
        cure = as_typed(["chmod", "700", str(home)])
        yield Finding("note", f"Other users can list the data folder. To stop that: {cure}")
    else:
        yield Finding("ok", str(real_path(home)))


def check_index() -> Findings:
    from skimlight.indexes.catalogue import choose_index, stored_indexes
    from skimlight.knowledge.store import open_knowledge
    from skimlight.languages.registry import NAMES

    # A file damaged in the middle is found only by reading it all.
    damage = [index.problem for index in stored_indexes(thorough=True) if index.problem]
    knowledge = open_knowledge()
    for notice in damage or knowledge.notices():
        yield Finding("note" if notice.code == "no-index" else "FAIL", notice.message)
    if (chosen := choose_index().index) and knowledge.size and not (damage or knowledge.notices()):
        yield Finding("ok", f'"{chosen.name}" is in use and whole: {knowledge.size:,} articles.')
    for code, name in list(NAMES.items())[1:]:
        choice = choose_index(code)
        if choice.problem and not damage and choice.problem.code not in {n.code for n in knowledge.notices()}:
            yield Finding("FAIL", choice.problem.message)
        elif choice.index and not choice.problem:
            yield Finding("ok", f'"{choice.index.name}" is in use for {name}, and whole.')


def check_dictionary() -> Findings:
    from skimlight.dictionary.store import count_senses, dictionary_path

    cure = "`skimlight serve` gets it in the background, and `skimlight dictionary` at once."
    if senses := count_senses(dictionary_path()):
        yield Finding("ok", f"WordNet is stored and whole: {senses:,} senses.")
    elif dictionary_path().exists():
        yield Finding("FAIL", f"The dictionary is damaged. {cure}")
    else:
        yield Finding("note", f"There is no dictionary yet, so ordinary words are not explained. {cure}")


def check_model() -> Findings:
    from skimlight.models import reranker

    if not reranker.is_installed():
        cure = f"`skimlight model` gets it ({reranker.SIZE / 1e6:.0f} MB)."
        yield Finding(
            "note",
            f"There is no question model, so questions get poorer passages. {cure}",
        )
    elif reranker.wrong_files(reranker.model_folder()):
        yield Finding("FAIL", "The question model is damaged. Run `skimlight model` to get it again.")
    else:
        yield Finding("ok", f"{reranker.NAME} is stored and whole.")


def check_settings() -> Findings:
    from skimlight.runtime.settings import read_settings

    settings = read_settings()
    yield from (Finding("note", notice.message) for notice in settings.notices)
    yield Finding(
        "ok", f"The wiki is {settings.wiki}, and {'a' if settings.contact else 'no'} contact is set."
    )


def check_cache() -> Findings:
    from skimlight.knowledge.live.cache import AnswerCache

    cache = AnswerCache()
    count = cache.count()
    yield from (Finding("note", notice.message) for notice in cache.notices)
    yield Finding("ok", f"Cached answers: {count:,}.")


def check_port(port: int) -> Findings:
    serve = "skimlight serve" if port == DEFAULT_PORT else f"skimlight serve --port {port}"
    try:
        version = version_on(port)
    except ConnectionRefusedError:
        off = f"The server is not running on port {port}."
        log = f" If it should have started, see {server_log()}." if server_log().exists() else ""
        if launcher_path().exists():
            yield Finding("ok", f"{off} The browser starts it when it is needed.{log}")
        else:
            yield Finding("note", f"{off} Start it with `{serve}`.{log}")
        return
    if version == __version__:
        yield Finding("ok", f"Skimlight answers on port {port}.")
    elif version and not server_on(port):
        cure = "Close its terminal, or log out and in again if autostart began it."
        yield Finding("FAIL", f"Version {version} is still running, and `stop` cannot end it. {cure}")
    elif version:
        yield Finding("FAIL", f"Version {version} is still running. Run `skimlight stop`, then `{serve}`.")
    elif server_on(port):
        yield Finding("FAIL", f"Skimlight is silent on port {port}. Run `skimlight stop`, then `{serve}`.")
    else:
        yield Finding("FAIL", f"Another program has port {port}. {USE_ANOTHER_PORT}")


def check_network() -> Findings:
    keep_offline()
    if is_offline():
        yield Finding("ok", "Not tried, because Skimlight is set to be offline.")
        return
    from skimlight.indexes.catalogue import choose_index

    yield _probe_wiki()
    if choose_index().index is None:
        yield _probe_download()


def _probe_wiki() -> Finding:
    from skimlight.knowledge.live.failures import Unavailable
    from skimlight.knowledge.live.transport import fetch
    from skimlight.runtime.settings import read_settings

    settings = read_settings()
    try:
        fetch(settings, {"action": "query", "meta": "siteinfo", "format": "json"}, _PROBE_SECONDS)
    except Unavailable as error:
        return Finding("FAIL", f"{error.message} Only live lookups need it; --offline skips this check.")
    return Finding("ok", f"{settings.wiki} answers.")


def _probe_download() -> Finding:
    from skimlight.indexes.download.connection import host_of
    from skimlight.indexes.download.sources import DEFAULT_SOURCE, fallback_for, source_named

    first, fallback = source_named(DEFAULT_SOURCE), fallback_for(DEFAULT_SOURCE)
    obstacle = _download_error(first.url)
    if obstacle is None:
        return Finding("ok", f"The index can be downloaded from {host_of(first.url)}.")
    if fallback and _download_error(fallback.url) is None:
        return Finding("note", f"{obstacle} The index will come from {host_of(fallback.url)} instead.")
    return Finding(
        "FAIL",
        f"{obstacle} Check the connection and any proxy (HTTPS_PROXY), or index a file that you have with "
        "`skimlight kb build FILE`.",
    )


def _download_error(url: str) -> str | None:
    """Request one byte, and return why that failed, if it did."""
    from skimlight.indexes.download import connection

    patience = connection.Patience(_PROBE_SECONDS)
    try:
        with connection.answer_from(url, {"Range": "bytes=0-0"}, patience) as answer:
            if "html" in answer.headers.get("Content-Type", ""):
                raise connection.portal(url)
    except connection.InterruptionError as error:
        return f"{connection.COULD_NOT}{error}."
    except SkimlightError as error:
        return error.message
    return None


def check_launcher() -> Findings:
    if not launcher_path().exists():
        if login_entry().exists():
            yield Finding("ok", "Not set up, and autostart does its job.")
        else:
            yield Finding("note", "Your browser cannot start the server. `skimlight setup` lets it.")
        return
    cure, folder = "Run `skimlight setup`.", extension_folder()
    present = [browser for browser in browsers() if browser.is_present]
    ready = [browser.name for browser in present if is_registered(browser, folder)]
    others = [browser.name for browser in present if browser.name not in ready]
    if fault := launcher_fault():
        yield Finding("FAIL", f"The browser cannot start this server: {fault.rstrip('.')}. {cure}")
    elif ready:
        yield Finding("ok", f"It runs, and is registered with {', '.join(ready)}.")
    if others or not ready:
        message = f"It is not registered for this extension with {', '.join(others) or 'any browser'}. {cure}"
        yield Finding("note" if ready else "FAIL", message)
    if (advice := sandbox_advice()) and not login_entry().exists():
        yield Finding("note", advice)


def check_variables() -> Findings:
    """Compare this terminal's proxy and other variables with those of a server which starts without it."""
    if not (launcher_path().exists() or login_entry().exists()):
        return
    saved, here = saved_environment().variables, carried_over(os.environ)
    if differing := sorted({name for name, _ in saved.items() ^ here.items()}):
        cure = "skimlight setup" if launcher_path().exists() else "skimlight autostart on"
        yield Finding(
            "note",
            f"The server that starts by itself differs from this terminal in {', '.join(differing)}. "
            f"To give it this terminal's, run `{cure}`.",
        )
    elif saved:
        yield Finding("ok", f"The server uses this terminal's {', '.join(sorted(saved))}.")


def check_autostart() -> Findings:
    entry = login_entry()
    if not entry.exists():
        yield Finding("ok", "Off. `skimlight autostart on` turns it on.")
    elif obstacle := entry.obstacle():
        yield Finding("note", obstacle)
    else:
        yield Finding("ok", f"On: {entry.place}")


def examine(port: int) -> Iterator[tuple[str, Finding]]:
    """Run every check, and yield each finding with its check's name."""
    checks: dict[str, Callable[[], Findings]] = {
        "install": check_install,
        "extension": check_extension,
        "data": check_data,
        "index": check_index,
        "dictionary": check_dictionary,
        "model": check_model,
        "settings": check_settings,
        "cache": check_cache,
        "port": partial(check_port, port),
        "network": check_network,
        "variables": check_variables,
        "launcher": check_launcher,
        "autostart": check_autostart,
    }
    for name, check in checks.items():
        try:
            yield from ((name, finding) for finding in check())
        except SkimlightError as error:
            yield name, Finding("FAIL", error.message)
        except Exception as error:
            yield name, Finding("FAIL", f"{type(error).__name__}: {error}. {_REINSTALL}")
