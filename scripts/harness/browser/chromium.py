import base64
import json
import shutil
import subprocess
from contextlib import contextmanager, suppress

from scripts.harness.browser.browser import EXTENSION, Browser
from scripts.harness.browser.devtools import DevTools, DevToolsError
from scripts.harness.browser.processes import end
from scripts.harness.browser.view import EXPOSE, Tab, wait_for
from scripts.harness.support import missing
from skimlight.install.browsers import unpacked_id

FLAGS = [
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--disable-component-update",
    "--disable-background-networking",
    "--force-prefers-reduced-motion",
    "--ignore-certificate-errors",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--remote-debugging-port=0",
    "--window-size=1280,900",
]
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "Space": 32, "End": 35}
KEY_CODES |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
KEY_TEXTS = {"Enter": "\r", "Space": " "}


class ChromiumView(Tab):
    gone = DevToolsError

    def __init__(self, devtools, target):
        self.devtools = devtools
        self.target = target
        self.session = devtools.send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]

    def send(self, method, **params):
        return self.devtools.send(method, self.session, **params)

    def evaluate(self, source):
        answer = self.send("Runtime.evaluate", expression=source, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer["result"].get("description")
        return answer["result"]["value"]

    def expose_card(self):
        host = self.send("Runtime.evaluate", expression="document.querySelector('skimlight-card')")["result"]
        if "objectId" in host:
            (root,) = self.send("DOM.describeNode", objectId=host["objectId"])["node"]["shadowRoots"]
            found = self.send("DOM.resolveNode", backendNodeId=root["backendNodeId"])["object"]
            self.send("Runtime.callFunctionOn", objectId=found["objectId"], functionDeclaration=EXPOSE)

    def settle(self, condition):
        """Like `wait`, while one document gives way to another."""

        def holds():
            with suppress(DevToolsError):
                return self.run(f"document.readyState === 'complete' && {condition}")

        wait_for(holds, condition)

    def go(self, url):
        self.run("window.leaving = true")
        self.send("Page.navigate", url=url)
        self.settle("!window.leaving")

    def reload(self):
        self.run("window.leaving = true")
        self.send("Page.reload")
        self.settle("!window.leaving")

    def back(self):
        address = self.run("location.href")
        with suppress(DevToolsError):
            self.run("history.back()")
        self.settle(f"location.href !== {address!r}")

    def click_at(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def move_pointer(self, x, y):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def type(self, text):
        for character in text:
            self.send("Input.insertText", text=character)

    def press(self, key):
        codes = {"key": " " if key == "Space" else key, "code": key, "windowsVirtualKeyCode": KEY_CODES[key]}
        self.send("Input.dispatchKeyEvent", type="keyDown", text=KEY_TEXTS.get(key, ""), **codes)
        self.send("Input.dispatchKeyEvent", type="keyUp", **codes)

    def press_with_alt(self, letter):
        codes = {"key": letter, "code": f"Key{letter.upper()}", "windowsVirtualKeyCode": ord(letter.upper())}
        for kind in ("rawKeyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, modifiers=1, **codes)

    def choose_file(self, selector, path):
        field = self.send("Runtime.evaluate", expression=f"document.querySelector({selector!r})")["result"]
        self.send("DOM.setFileInputFiles", files=[str(path)], objectId=field["objectId"])

    def png(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])

    def prefer(self, scheme):
        self.send("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def activate(self):
        self.devtools.send("Target.activateTarget", targetId=self.target)

    def close(self):
        self.devtools.send("Target.closeTarget", targetId=self.target)


class Chromium(Browser):
    name = "chromium"
    settings_page = "chrome://version"

    def __init__(self, folder, proxy_port, extension=EXTENSION, flags=()):
        program = shutil.which("chromium") or missing("chromium is not installed")
        profile = folder / "profile"
        self.downloads = folder / "downloads"
        self.downloads.mkdir(exist_ok=True)
        self.is_new = not profile.exists()
        (profile / "Default").mkdir(parents=True, exist_ok=True)
        (profile / "DevToolsActivePort").unlink(missing_ok=True)
        self.id = unpacked_id(extension)
        self.origin = f"chrome-extension://{self.id}"
        preferences = {
            "download": {"default_directory": str(self.downloads)},
            "extensions": {"settings": {self.id: {"incognito": True}}},
        }
        self.account = folder / "account"
        if self.is_new:
            hosts = self.account / ".config" / "chromium" / "NativeMessagingHosts"
            hosts.mkdir(parents=True, exist_ok=True)
            (profile / hosts.name).symlink_to(hosts)
            (profile / "Default" / "Preferences").write_text(json.dumps(preferences), encoding="utf-8")
        places = [
            f"--user-data-dir={profile}",
            f"--proxy-server=127.0.0.1:{proxy_port}",
            f"--load-extension={extension}",
            f"--disable-extensions-except={extension}",
        ]
        self.process = subprocess.Popen(
            [program, *FLAGS, *flags, *places, "about:blank"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            self.connect(profile / "DevToolsActivePort")
        except BaseException:
            end(self.process)
            raise

    def connect(self, port_file):
        port, path = wait_for(
            lambda: port_file.exists() and port_file.read_text().split(), "Chromium to start"
        )
        self.devtools = DevTools(f"ws://127.0.0.1:{port}{path}")
        wait_for(lambda: self.is_new or self.targets("/main.js"), "the extension to start")
        self.home = self.find_view("welcome") if self.is_new else self.new_tab("about:blank")
        self.home.go(f"{self.origin}/icons/icon.svg")

    def targets(self, ending):
        targets = self.devtools.send("Target.getTargets")["targetInfos"]
        return [target["targetId"] for target in targets if target["url"].endswith(ending)]

    def find_view(self, name):
        view = ChromiumView(self.devtools, wait_for(lambda: self.targets(f"/{name}.html"), f"the {name}")[0])
        view.settle("location.protocol === 'chrome-extension:' && innerHeight > 50")
        return view

    def find_tab(self, part):
        def found():
            targets = self.devtools.send("Target.getTargets")["targetInfos"]
            return [target for target in targets if target["type"] == "page" and part in target["url"]]

        tab = ChromiumView(self.devtools, wait_for(found, f"a tab at {part}")[0]["targetId"])
        tab.settle(f"location.href.includes({part!r})")
        return tab

    def new_tab(self, url):
        tab = ChromiumView(
            self.devtools, self.devtools.send("Target.createTarget", url="about:blank")["targetId"]
        )
        tab.go(url)
        return tab

    def click_toolbar_button(self):
        targets = self.devtools.send("Target.getTargets", filter=[{"type": "tab"}])["targetInfos"]
        (tab,) = [target for target in targets if target.get("embedderData", {}).get("tabActive")]
        self.devtools.send("Extensions.triggerAction", id=self.id, targetId=tab["targetId"])

    def close_popup(self):
        self.home.do("for (const view of chrome.extension.getViews({ type: 'popup' })) view.close()")
        wait_for(lambda: not self.targets("/popup.html"), "the popup to close")

    def close_views(self):
        self.close_popup()
        self.home.do("""
            const { id, windowId } = await chrome.tabs.getCurrent();
            await chrome.sidePanel.close({ windowId });
            const tabs = await chrome.tabs.query({});
            await chrome.tabs.remove(tabs.map((tab) => tab.id).filter((other) => other !== id));
        """)
        wait_for(lambda: not self.targets("/sidebar.html"), "the sidebar to close")

    def agree_to_permission(self, pattern):
        settings = self.new_tab("chrome://extensions")
        settings.run(f"chrome.developerPrivate.addHostPermission({self.id!r}, {pattern!r})")
        settings.close()

    def dispatch(self, event, first_argument):
        """Headless Chromium has no menus or global keys, so this raises their events directly."""
        self.home.run("chrome.runtime.sendMessage({ type: 'wake' })")
        worker = ChromiumView(self.devtools, self.targets("/background/main.js")[0])
        tab = "...(await chrome.tabs.query({ active: true }))"
        worker.run(f"chrome.{event}.dispatch({json.dumps(first_argument)}, {tab}) && null")
        self.devtools.send("Target.detachFromTarget", sessionId=worker.session)

    def press_shortcut(self, command):
        self.dispatch("commands.onCommand", command)

    def choose_menu_item(self, tab, selector):
        self.dispatch("contextMenus.onClicked", {"menuItemId": "look-up", "selectionText": tab.see(selector)})

    def choose_link_item(self, tab, selector):
        address = tab.run(f"$({selector!r}).href")
        self.dispatch("contextMenus.onClicked", {"menuItemId": "read-link", "linkUrl": address})

    @contextmanager
    def private_tab(self, url):
        window = self.home.run(f"chrome.windows.create({{ incognito: true, url: {url!r} }})")
        try:
            tab = ChromiumView(self.devtools, wait_for(lambda: self.targets(url))[0])
            tab.settle(f"location.href === {url!r}")
            yield tab
        finally:
            self.home.run(f"chrome.windows.remove({window['id']})")
            # Its tabs are still listed for a moment, and closing one again would fail.
            self.home.wait("chrome.tabs.query({}).then((tabs) => !tabs.some((tab) => tab.incognito))")

    def stop_background(self):
        self.home.send("ServiceWorker.enable")
        self.home.send("ServiceWorker.stopAllWorkers")
        self.home.send("ServiceWorker.disable")

    def close(self):
        self.devtools.close()
        end(self.process)
