// Compares web addresses, and spells host names for people.

/** Query parameters that say how a visitor came, and never which page is shown. */
const TRACKING =
  /^(utm_\w+|(mc|mtm|hsa|vero|oly)_\w+|(pk|at)_(campaign|medium|source)|_(ga|gl|hsenc|hsmi)|\w*clid|[gw]braid|gad_\w+|srsltid|igsh(id)?|mkt_tok|ref(_src|_url|errer)?|si|smid|wprov)$/i;

/** Punycode's constants, from RFC 3492. */
const [BASE, T_MIN, T_MAX, SKEW, DAMP, FIRST_BIAS, FIRST_CODE] = [36, 1, 26, 38, 700, 72, 128];
const DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";

/**
 * Returns an address without what may change while the page stays the same: tracking parameters, and the fragment,
 * which many pages rewrite on scroll.
 * @param {string} address
 */
export function pageAddress(address) {
  const url = URL.parse(address);
  if (!url) return address;
  url.search = String(new URLSearchParams([...url.searchParams].filter(([name]) => !TRACKING.test(name))));
  url.hash = "";
  return url.href;
}

/**
 * Spells a host in its own script, as in "bücher.example". Browsers give only the ASCII form, and have no decoder.
 * @param {string} host
 */
export function readableHost(host) {
  const decoded = host.replace(/(?<=^|\.)xn--([^.]+)/g, (label, code) => fromPunycode(code) ?? label);
  return URL.parse(`http://${decoded}`)?.hostname === host ? decoded : host;
}

/**
 * Decodes one label (RFC 3492, section 6.2). Its ASCII letters come first. Each number after them says which character
 * to insert next, and where.
 * @param {string} code @returns {string | null} null if it is malformed
 */
function fromPunycode(code) {
  const hyphen = code.lastIndexOf("-");
  const letters = [...code.slice(0, Math.max(hyphen, 0))];
  const digits = [...code.slice(hyphen + 1)].map((digit) => DIGITS.indexOf(digit));
  let [character, place, bias] = [FIRST_CODE, 0, FIRST_BIAS];
  while (digits.length > 0) {
    const delta = takeNumber(digits, bias);
    const slots = letters.length + 1;
    bias = adaptedBias(Math.floor(delta / (place === 0 ? DAMP : 2)), slots);
    character += Math.floor((place + delta) / slots);
    place = (place + delta) % slots;
    if (!(character >= FIRST_CODE && character <= 0x10ffff)) return null;
    letters.splice(place++, 0, String.fromCodePoint(character));
  }
  return letters.join("");
}

/** Removes a variable-length number from the front of `digits`. @param {number[]} digits @param {number} bias */
function takeNumber(digits, bias) {
  for (let [number, weight, k] = [0, 1, BASE]; ; k += BASE) {
    const digit = digits.shift();
    if (digit === undefined) return Number.NaN;
    const threshold = Math.min(Math.max(k - bias, T_MIN), T_MAX);
    number += digit * weight;
    if (digit < threshold) return number;
    weight *= BASE - threshold;
  }
}

/** RFC 3492, section 6.1. @param {number} damped the last number, scaled down @param {number} slots */
function adaptedBias(damped, slots) {
  let [delta, k] = [damped + Math.floor(damped / slots), 0];
  for (; delta > ((BASE - T_MIN) * T_MAX) / 2; k += BASE) delta = Math.floor(delta / (BASE - T_MIN));
  return k + Math.floor(((BASE - T_MIN + 1) * delta) / (delta + SKEW));
}
