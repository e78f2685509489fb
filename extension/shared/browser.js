// Detects the browser.

export const IS_FIREFOX = chrome.runtime.getURL("").startsWith("moz-extension:");
