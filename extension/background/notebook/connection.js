// Calls the notebook's routes. The secret never leaves this module, but to a server that has proved that it has it too.

import { Problem } from "../../shared/problem.js";
import { loadSettings } from "../../shared/storage.js";
import { post } from "../server.js";
import { readRecord, writeRecord } from "./database.js";

const HELLO_TIMEOUT_MS = 10_000;
const NO_SECRET = "Paste the notebook’s secret into Skimlight’s options. To see it, run `skimlight notebook secret`";

/** @typedef {(route: string, body: object) => Promise<any>} Call */

/** @param {AbortSignal} [signal] @returns {Promise<Call>} */
export async function connect(signal = new AbortController().signal) {
  const { port } = await loadSettings();
  const secret = await provenSecret(port, [await installedSecret(), await readRecord("secret")], signal);
  if (!secret) throw new Problem("no-secret", NO_SECRET);
  const headers = { Authorization: `Bearer ${secret}` };
  return (route, body) => post(port, `notebook/${route}`, JSON.stringify(body), signal, headers);
}

/** Stores a pasted secret, if it is the server's. @param {string} secret @param {AbortSignal} signal */
export async function saveSecret(secret, signal) {
  if (!(await provenSecret((await loadSettings()).port, [secret], signal)))
    throw new Problem("no-secret", "That is not this server’s secret. To see it, run `skimlight notebook secret`");
  await writeRecord("secret", secret);
}

/** The server writes it into the extension's folder. A store's copy has none. @returns {Promise<string | undefined>} */
function installedSecret() {
  const reading = fetch("/notebook-secret.json").then(async (response) => (await response.json()).secret);
  return reading.catch(() => undefined);
}

/**
 * Returns the secret that the server proves it knows, since another account's server may hold the port.
 * @param {number} port @param {(string | undefined)[]} secrets @param {AbortSignal} signal
 */
async function provenSecret(port, secrets, signal) {
  const nonce = crypto.randomUUID();
  const hello = post(port, "notebook/hello", JSON.stringify({ nonce }), signal, {}, HELLO_TIMEOUT_MS);
  const { proofs } = await hello.catch((error) => {
    if (!["refused", "not-found"].includes(error.code)) throw error;
    throw new Problem("incompatible", `The program on port ${port} has no notebook. Upgrade and restart Skimlight.`);
  });
  for (const secret of secrets) if (secret && proofs?.includes(await hmac(secret, `${port} ${nonce}`))) return secret;
}

/** @param {string} secret @param {string} message */
async function hmac(secret, message) {
  const [keyBytes, bytes] = [secret, message].map((text) => new TextEncoder().encode(text));
  const key = await crypto.subtle.importKey("raw", keyBytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const digest = new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
