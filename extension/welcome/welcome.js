// The welcome page, which opens on install.

import { byId } from "../ui/dom.js";
import { showServerStatus } from "../ui/server-status.js";
import { showShortcuts } from "../ui/shortcuts.js";

showServerStatus(byId("server"), new AbortController().signal);
showShortcuts(byId("shortcuts"));
