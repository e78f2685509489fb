// Converts a short TeX formula to plain text. The server's `tex.py` does the same.

import { accented, doubleStruck, fraction, lowered, NotLinearError, raised, root, SEAM } from "./notation.js";

/** @typedef {Iterator<string, undefined>} Tokens */

/** @param {string} pairs Each name, then its value. */
const tableOf = (pairs) => new Map([...pairs.matchAll(/(\S+)\s+(\S+)/g)].map(([, name, value]) => [name, value]));

const LONGEST_SOURCE = 200;
const SYMBOLS = tableOf(`alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι
  kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω
  Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω
  le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ lt < gt > ll ≪ gg ≫ approx ≈ equiv ≡ sim ∼ cong ≅ propto ∝ in ∈ notin ∉
  subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ to → rightarrow → leftarrow ← mapsto ↦ Rightarrow ⇒ implies ⟹
  Leftrightarrow ⇔ iff ⟺ mid ∣ times × cdot ⋅ pm ± div ÷ cup ∪ cap ∩ setminus ∖ circ ∘ ast ∗ oplus ⊕
  otimes ⊗ wedge ∧ land ∧ vee ∨ lor ∨ neg ¬ forall ∀ exists ∃ sum ∑ prod ∏ int ∫ partial ∂ nabla ∇
  infty ∞ emptyset ∅ ell ℓ hbar ℏ prime ′ dagger † top ⊤ perp ⊥ dots ⋯ ldots ⋯ cdots ⋯ colon :
  langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ vert | lvert | rvert | | ‖ { { } } % % _ _`);
const ACCENTS = tableOf("bar ¯ overline ¯ hat ^ tilde ~ vec → dot ˙");
const CHARACTERS = tableOf("- − ' ′").set("~", " ");
const FUNCTION = /^(?:(?:arc)?(?:sin|cos|tan)h?|log|ln|exp|lim|min|max|sup|inf|det|dim|ker|deg|gcd|arg|Pr)$/;
const STYLE = new RegExp(
  "^(?:(?:display|text)style|left|right|[bB]igg?[lr]?|limits|!|math(?:rm|bf|it|sf|tt|cal|scr|frak)|" +
    "text(?:rm|bf|it)?|mbox|boldsymbol|bm|rm|bf)$",
);
const SPACE = /^(?:[,;: ]|q?quad)$/;
const WORDS = /\\(?:text(?:rm|bf|it)?|mbox) ?\{[^{}]*\}/g;
const TOKEN = /\\[A-Za-z]+|\\.|\S/gu;

/** @param {string} source */
export function texText(source) {
  if (source.length > LONGEST_SOURCE) throw new NotLinearError();
  const plain = source
    .replace(WORDS, (words) => words.replace(" {", "{").replaceAll(" ", "~"))
    .replace(/\\(?:left|right)\./g, "");
  return group((plain.match(TOKEN) ?? []).values());
}

/** Converts the tokens up to the closing brace. @param {Tokens} tokens @returns {string} */
function group(tokens) {
  let text = "";
  for (let token = tokens.next().value; token && token !== "}"; token = tokens.next().value)
    text += atom(token, tokens);
  return text;
}

/**
 * Converts the next token or group, passing over a command that only sets its style.
 * @param {Tokens} tokens @returns {string}
 */
function argument(tokens) {
  const token = tokens.next().value;
  if (!token || token === "[") throw new NotLinearError();
  return atom(token, tokens) || argument(tokens);
}

/** @param {string} token @param {Tokens} tokens */
function atom(token, tokens) {
  if (token === "{") return group(tokens);
  if (token === "^") return raised(argument(tokens));
  if (token === "_") return lowered(argument(tokens));
  return token[0] === "\\" ? command(token.slice(1), tokens) : (CHARACTERS.get(token) ?? token);
}

/** @param {string} name @param {Tokens} tokens */
function command(name, tokens) {
  const symbol = SYMBOLS.get(name);
  const accent = ACCENTS.get(name);
  if (symbol) return symbol;
  if (accent) return accented(argument(tokens), accent);
  if (/^[td]?frac$/.test(name)) return fraction(argument(tokens), argument(tokens));
  if (name === "sqrt") return root(argument(tokens));
  if (name === "mathbb") return doubleStruck(argument(tokens));
  if (name === "operatorname") return SEAM + argument(tokens) + SEAM;
  if (FUNCTION.test(name)) return SEAM + name + SEAM;
  if (SPACE.test(name)) return " ";
  if (STYLE.test(name)) return "";
  throw new NotLinearError();
}
