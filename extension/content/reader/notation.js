// Writes mathematics on one line, in plain text. The server's `notation.py` does the same.

export const LONGEST_FORMULA = 40;
/** Becomes a space only between letters or digits, so that xᵢ times y is "x_i y". */
export const SEAM = "\u2009";
export const EXPONENT = /^[-−–+]?\d{1,3}[-−+]?$/;

/** Each combining accent, and the signs that stand for it. */
const ACCENTS = { "\u0304": "¯‾―_", "\u0302": "^ˆ", "\u0303": "~˜", "\u20d7": "→\u20d7", "\u0307": "˙" };
const SIMPLE = /^(?:√?(?:\d+(?:\.\d+)?|.)[⁰¹²³⁴-⁹₀-₉]*|\([^()]*\))$/u;
const RELATION = /(?<=[^([{⟨]) ?(:=|[=<>≤≥≠≈≡∼≅∝∈∉⊂⊆⊃⊇→↦⇒⇔⟹⟺∣]) ?/gu;
const OPERATOR = /(?<=[\p{L}\p{N}_)\]}|′!⋯∞]) ?([+−×±∪∩]) ?(?=[^)\]},])/gu;
const SEAM_IN_WORD = /(?<=[\p{L}\p{N}_])\u2009+(?=[\p{L}\p{N}_])(?![⁰¹²³⁴-⁹])/gu;

/** The formula cannot be written on one line, or uses notation that is not known here. */
export class NotLinearError extends Error {}

/** @param {string} text */
function grouped(text) {
  return SIMPLE.test(text.trim()) ? text.trim() : `(${text.trim()})`;
}

/** @param {string} sign @param {string} text */
function script(sign, text) {
  return sign + (/^[\p{L}\p{N}]+$/u.test(text) ? text : grouped(text)) + SEAM;
}

/** Writes an exponent in superscript characters, so that 10⁶ is not quoted as 106. @param {string} exponent */
export function superscript(exponent) {
  return exponent.replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹⁺"["0123456789+".indexOf(sign)] ?? "⁻");
}

/** @param {string} above */
export function raised(above) {
  const text = above.trim();
  if (EXPONENT.test(text)) return superscript(text);
  return /^[′″∘]*$/.test(text) ? text.replaceAll("∘", "°") : script("^", text);
}

/** @param {string} below */
export function lowered(below) {
  const text = below.trim();
  return /^\d*$/.test(text) ? text.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]) : script("_", text);
}

/** @param {string} above @param {string} below */
export function fraction(above, below) {
  return `${SEAM}${grouped(above)}/${grouped(below)}${SEAM}`;
}

/** @param {string} text */
export function root(text) {
  return `√${grouped(text)}${SEAM}`;
}

/** @param {string} text @param {string} sign */
export function accented(text, sign) {
  const accent = Object.entries(ACCENTS).find(([, signs]) => sign.length === 1 && signs.includes(sign));
  if (!accent || [...text].length !== 1) throw new NotLinearError();
  return (text + accent[0]).normalize();
}

/** @param {string} text */
export function doubleStruck(text) {
  return text.replace(/[CNQRZ]/g, (letter) => "ℂℕℚℝℤ"["CNQRZ".indexOf(letter)]);
}

/** Spaces a whole formula as print does. Its own ellipsis becomes "⋯", which is no hole. @param {string} text */
export function spaced(text) {
  return text
    .replace(/[\u2061-\u2064]/g, "")
    .replace(/…|\.\.\./g, "⋯")
    .replace(SEAM_IN_WORD, " ")
    .replaceAll(SEAM, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(RELATION, " $1 ")
    .replace(OPERATOR, " $1 ")
    .replace(/(?<!\d),|,(?!\d)/g, ", ")
    .replace(/\s+/g, " ")
    .trim();
}
