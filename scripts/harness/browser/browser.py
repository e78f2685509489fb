"""What the two browsers have in common."""

import json
import os
import shutil
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path

from scripts.harness.browser.server import COMMAND, environment
from scripts.harness.support import ROOT

EXTENSION = ROOT / "extension"

# Chromium narrows the page only once the panel has slid in, and the text then moves.
PAGE_MADE_ROOM = """chrome.windows.getCurrent({ populate: true })
  .then(({ width, tabs }) => tabs.find((tab) => tab.active).width + innerWidth <= width)"""


def extension_without_secret(folder):
    """A copy that cannot reach the notebook, for scripts whose server uses the developer's data folder."""
    return shutil.copytree(EXTENSION, folder, ignore=shutil.ignore_patterns("notebook-secret.json"))


def in_account(account, variables=os.environ):
    """The environment of a throw-away account, so that no test meets or changes the user's own launcher."""
    own = {name: value for name, value in variables.items() if not name.startswith("XDG_")}
    return {**own, "HOME": str(account)}


class Browser(ABC):
    """`home` is one of the extension's own pages, kept open to call its APIs from."""

    name: str
    origin: str
    settings_page: str
    account: Path
    """The home folder where it looks for native messaging hosts."""

    @abstractmethod
    def new_tab(self, url): ...

    @abstractmethod
    def find_tab(self, part):
        """Waits for a tab with this in its address."""

    @abstractmethod
    def click_toolbar_button(self):
        """Also grants access to the active tab."""

    @abstractmethod
    def find_view(self, name):
        """Waits for the "popup" or the "sidebar"."""

    @abstractmethod
    def close_views(self):
        """Closes the popup, the sidebar and every tab but `home`."""

    @abstractmethod
    def close_popup(self): ...

    @abstractmethod
    def agree_to_permission(self, pattern):
        """Has the next request for a host permission granted, as if the reader accepted the prompt."""

    @abstractmethod
    def press_shortcut(self, command): ...

    @abstractmethod
    def choose_menu_item(self, tab, selector):
        """Selects an element's text, and chooses the extension's item in its context menu."""

    @abstractmethod
    def choose_link_item(self, tab, selector):
        """Chooses the extension's item in a link's context menu."""

    @abstractmethod
    def private_tab(self, url):
        """A context manager for a tab in a private window."""

    @abstractmethod
    def stop_background(self): ...

    @abstractmethod
    def close(self): ...

    def open_popup(self):
        """Returns the popup once it has heard from the page, or found that it cannot."""
        self.close_popup()
        self.click_toolbar_button()
        popup = self.find_view("popup")
        popup.see("#page:not([inert]), #closed")
        return popup

    def open_sidebar(self):
        self.open_popup().click("#sidebar")
        return self.find_sidebar()

    def find_sidebar(self):
        sidebar = self.find_view("sidebar")
        sidebar.wait(PAGE_MADE_ROOM)
        return sidebar

    def open_own_page(self, name):
        return self.new_tab(f"{self.origin}/{name}/{name}.html")

    def run_skimlight(self, home, *words):
        """Runs a command, such as `setup`, on a data folder and in this browser's account."""
        variables = in_account(self.account, environment(home))
        subprocess.run([*COMMAND, *words], env=variables, check=True, stdout=subprocess.DEVNULL)

    def stored(self):
        return self.home.run("chrome.storage.local.get()")

    def store(self, **records):
        self.home.run(f"chrome.storage.local.set({json.dumps(records)})")

    def configure(self, **settings):
        self.store(settings={"version": 1, **self.stored().get("settings", {}), **settings})

    def reset(self, port):
        """Back to a fresh install that asks the server on `port`."""
        self.close_views()
        # The port changes first, and an exchange with the notebook on the old one is left to end.
        self.store(settings={"version": 1, "port": port})
        self.home.do("""
            await navigator.locks.request("notebook", () => {});
            const { origins } = await chrome.permissions.getAll();
            const required = chrome.runtime.getManifest().host_permissions;
            const optional = origins.filter((origin) => !required.includes(origin));
            await chrome.permissions.remove({ origins: optional });
            await chrome.storage.session.clear();
            await chrome.storage.local.remove(["known", "server"]);
        """)
        self.store(settings={"version": 1, "port": port})
        self.clear_downloads()

    def clear_downloads(self):
        for download in self.downloads.iterdir():
            download.unlink(missing_ok=True)
