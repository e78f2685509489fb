"""Firefox through Marionette. The popup and sidebar are reached through internals that may change."""

import base64
import json
import shutil
import subprocess
from contextlib import contextmanager, suppress

from marionette_driver import errors
from marionette_driver.addons import Addons
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from scripts.harness.browser.browser import EXTENSION, Browser, in_account
from scripts.harness.browser.processes import end
from scripts.harness.browser.view import EXPOSE, PATIENCE, Tab, UnloadedError, View, wait_for
from scripts.harness.support import missing

ADDON_ID = "skimlight@skimlight.invalid"
UUID = "5b1c0d52-6d0e-4c57-9a55-0c1f6f1d7411"
KEYS = {"Enter": Keys.ENTER, "Escape": Keys.ESCAPE, "Tab": Keys.TAB, "Space": Keys.SPACE, "End": Keys.END}
KEYS |= {f"Arrow{way}": getattr(Keys, way.upper()) for way in ("Up", "Down", "Left", "Right")}

INTERNALS = f"""
const {{ ExtensionParent }} = ChromeUtils.importESModule("resource://gre/modules/ExtensionParent.sys.mjs");
const extension = WebExtensionPolicy.getByID("{ADDON_ID}")?.extension;
const frames = {{
  popup: document.querySelector(".webextension-popup-browser:not(.webextension-preload-browser)"),
  sidebar: document.getElementById("sidebar").contentDocument?.getElementById("webext-panels-browser"),
}};
const globalOf = (name) => frames[name]?.browsingContext?.currentWindowGlobal;
const actorOf = (name) => globalOf(name).getActor("MarionetteCommands");
"""

# Allowed before the install, because allowing it afterwards restarts the extension.
ALLOW_PRIVATE_WINDOWS = f"""
const module = ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs");
const permissions = ["internal:privateBrowsingAllowed"];
await module.ExtensionPermissions.add("{ADDON_ID}", {{ permissions, origins: [] }});
"""


def preferences(proxy_port, downloads):
    return {
        "marionette.port": 0,
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.http_port": proxy_port,
        "network.proxy.ssl_port": proxy_port,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disablePrefetch": True,
        "extensions.webextensions.uuids": json.dumps({ADDON_ID: UUID}),
        "extensions.webextOptionalPermissionPrompts": False,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "focusmanager.testmode": True,
        "ui.prefersReducedMotion": 1,
        "ui.popup.disable_autohide": True,
        # One process for all sites starts much faster on a small machine.
        "fission.webContentIsolationStrategy": 0,
        "dom.ipc.processCount": 1,
        "dom.ipc.keepProcessesAlive.web": 1,
    }


class FirefoxTab(Tab):
    gone = UnloadedError

    def __init__(self, firefox, handle):
        self.firefox = firefox
        self.handle = handle

    @property
    def driver(self):
        self.firefox.driver.switch_to_window(self.handle, focus=False)
        return self.firefox.driver

    def evaluate(self, source):
        return self.driver.execute_script(f"return {source}", sandbox=None)

    def expose_card(self):
        gone = (
            errors.NoSuchElementException,
            errors.StaleElementException,
            errors.DetachedShadowRootException,
        )
        with suppress(*gone):
            root = self.driver.find_element("css selector", "skimlight-card").shadow_root
            self.driver.execute_script(f"({EXPOSE}).call(arguments[0])", [root], sandbox=None)

    def click_at(self, x, y):
        self.pointer(x, y).click().perform()

    def pointer(self, x, y):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        return mouse.pointer_move(int(x), int(y), duration=0)

    def move_pointer(self, x, y):
        self.pointer(x, y).perform()

    def type(self, text):
        self.driver.actions.sequence("key", "keyboard").send_keys(text).perform()

    def press(self, key):
        self.type(KEYS[key])

    def press_with_alt(self, letter):
        keys = self.driver.actions.sequence("key", "keyboard")
        keys.key_down(Keys.ALT).send_keys(letter).key_up(Keys.ALT).perform()

    def prefer(self, scheme):
        self.activate()
        override = "gBrowser.selectedBrowser.browsingContext.prefersColorSchemeOverride"
        self.firefox.internally(f"{override} = args[0]", scheme)

    def png(self):
        return self.driver.screenshot(format="binary", full=False)

    def go(self, url):
        self.driver.navigate(url)

    def reload(self):
        self.driver.refresh()

    def back(self):
        self.driver.go_back()

    def activate(self):
        self.firefox.driver.switch_to_window(self.handle, focus=True)

    def close(self):
        self.driver.close()
        self.firefox.driver.switch_to_window(self.firefox.home.handle, focus=False)


class FirefoxPanel(View):
    def __init__(self, firefox, name):
        self.firefox = firefox
        self.name = name

    def evaluate(self, source):
        script = "return actorOf(args[0]).executeScript(`return ${args[1]}`, [], { timeout: args[2] })"
        return self.firefox.internally(script, self.name, source, PATIENCE * 1000)

    def try_click(self, selector):
        self.centre_of(selector)
        script = """
            frames[args[0]].focus();
            try {
              const element = await actorOf(args[0]).findElement("css selector", args[1], {});
              await actorOf(args[0]).clickElement(element, { toJSON: () => ({}) });
            } catch (error) {
              if (/NoSuchElement|StaleElement|NotInteractable|Intercepted/.test(error.name)) return false;
              // Some of the popup's buttons close it.
              if (error.name !== "AbortError") throw error;
            }
            return true;
        """
        return self.firefox.internally(script, self.name, selector)

    def type(self, text):
        script = """
            frames[args[0]].focus();
            const element = await actorOf(args[0]).getActiveElement();
            await actorOf(args[0]).sendKeysToElement(element, args[1], { toJSON: () => ({}) });
        """
        self.firefox.internally(script, self.name, text)

    def press(self, key):
        self.type(KEYS[key])

    def reload(self):
        """A script that runs while the document is replaced fails, so the panel is watched from outside."""
        current = "return globalOf(args[0])?.innerWindowId"
        old = self.firefox.internally(current, self.name)
        self.firefox.internally("frames[args[0]].reload()", self.name)
        wait_for(lambda: self.firefox.internally(current, self.name) not in (None, old), "a new document")
        self.firefox.find_view(self.name)

    def png(self):
        script = """
            const bitmap = await globalOf(args[0]).drawSnapshot(null, 1, "white");
            const canvas = document.createElementNS("http://www.w3.org/1999/xhtml", "canvas");
            Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
            canvas.getContext("2d").drawImage(bitmap, 0, 0);
            return canvas.toDataURL().split(",")[1];
        """
        return base64.b64decode(self.firefox.internally(script, self.name))


class Firefox(Browser):
    name = "firefox"
    settings_page = "about:license"
    origin = f"moz-extension://{UUID}"

    def __init__(self, folder, proxy_port, extension=EXTENSION):
        program = (
            shutil.which("firefox-esr") or shutil.which("firefox") or missing("Firefox is not installed")
        )
        profile = folder / "profile"
        self.downloads = folder / "downloads"
        profile.mkdir()
        self.downloads.mkdir()
        self.account = folder / "account"
        (self.account / ".mozilla").mkdir(parents=True, exist_ok=True)
        prefs = preferences(proxy_port, self.downloads)
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in prefs.items()]
        (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
        self.process = subprocess.Popen(
            [
                program,
                "--headless",
                "--marionette",
                "--remote-allow-system-access",
                "--no-remote",
                "--profile",
                profile,
            ],
            env=in_account(self.account),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            self.connect(profile / "MarionetteActivePort", extension)
        except BaseException:
            end(self.process)
            raise

    def connect(self, port_file, extension):
        port = wait_for(lambda: port_file.exists() and port_file.read_text(), "Firefox to start")
        self.driver = Marionette("127.0.0.1", port=int(port), socket_timeout=2 * PATIENCE)
        self.driver.start_session({"acceptInsecureCerts": True})
        self.driver.timeout.script = PATIENCE
        self.driver.set_window_rect(width=1280, height=900)
        self.home = FirefoxTab(self, self.driver.current_window_handle)
        self.internally(ALLOW_PRIVATE_WINDOWS)
        Addons(self.driver).install(str(extension), temp=True)
        welcomed = "return gBrowser.browsers.some((tab) => tab.currentURI.spec.endsWith('welcome.html'))"
        wait_for(lambda: self.internally(welcomed), "the welcome page")
        self.home.go(f"{self.origin}/icons/icon.svg")

    def internally(self, statements, *args):
        with self.driver.using_context("chrome"):
            script = f"const args = arguments; return (async () => {{ {INTERNALS} {statements} }})()"
            return self.driver.execute_script(script, args)

    def new_tab(self, url):
        tab = FirefoxTab(self, self.home.driver.open("tab", focus=True)["handle"])
        tab.activate()
        tab.go(url)
        return tab

    def find_tab(self, part):
        def found():
            tabs = [FirefoxTab(self, handle) for handle in self.driver.window_handles]
            return [tab for tab in tabs if part in tab.driver.get_url()]

        tab = wait_for(found, f"a tab at {part}")[0]
        tab.wait("document.readyState === 'complete'")
        return tab

    def is_open(self, name):
        return self.internally("return globalOf(args[0])?.documentURI.spec.endsWith(`${args[0]}.html`)", name)

    def find_view(self, name):
        wait_for(lambda: self.is_open(name), f"the {name}")
        view = FirefoxPanel(self, name)
        view.wait("document.readyState === 'complete' && innerHeight > 50")
        return view

    def click_toolbar_button(self):
        self.internally("ExtensionParent.apiManager.global.browserActionFor(extension).triggerAction(window)")

    def close_popup(self):
        self.internally("frames.popup?.closest('panel').hidePopup()")
        wait_for(lambda: not self.is_open("popup"), "the popup to close")

    def close_views(self):
        self.home.activate()
        self.close_popup()
        self.internally("""
            if (SidebarController.isOpen) SidebarController.hide();
            for (const tab of [...gBrowser.tabs]) if (!tab.selected) gBrowser.removeTab(tab);
        """)

    def agree_to_permission(self, pattern):
        """Prompts are turned off in this profile, so every request is granted."""

    def press_shortcut(self, command):
        script = """
            const commands = await extension.shortcuts.allCommands();
            const { shortcut } = commands.find(({ name }) => name === args[0]);
            extension.shortcuts.keysetsMap.get(window).querySelector(`[key=${shortcut.at(-1)}]`).doCommand();
        """
        self.internally(script, command)

    def choose_menu_item(self, tab, selector):
        tab.run(f"getSelection().selectAllChildren($({selector!r}))")
        self.choose_item(tab, selector, "look-up")

    def choose_link_item(self, tab, selector):
        self.choose_item(tab, selector, "read-link")

    def choose_item(self, tab, selector, name):
        tab.pointer(*tab.centre_of(selector)).click(button=2).perform()
        script = """
            const menu = document.getElementById("contentAreaContextMenu");
            const item = menu.querySelector(`[id$=${args[0]}]`);
            if (menu.state !== "open" || !item) return false;
            // Several items of one extension are in a submenu.
            const popup = item.parentElement;
            if (popup.state === "closed") popup.parentElement.openMenu(true);
            if (popup.state !== "open") return false;
            popup.activateItem(item);
            return true;
        """
        wait_for(lambda: self.internally(script, name), "the context menu")

    @contextmanager
    def private_tab(self, url):
        tab = FirefoxTab(self, self.home.driver.open("window", focus=True, private=True)["handle"])
        try:
            tab.go(url)
            yield tab
        finally:
            tab.close()

    def stop_background(self):
        self.internally("await extension.terminateBackground({ disableResetIdleForTest: true })")

    def close(self):
        # A Firefox that has stopped answering must still be ended.
        self.driver.delete_session(send_request=False)
        end(self.process)
