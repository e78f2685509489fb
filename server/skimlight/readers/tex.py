"""Convert a short TeX formula to plain text. The extension's `tex.js` does the same."""

import re
from collections.abc import Iterator

from skimlight.readers import notation
from skimlight.readers.notation import SEAM, NotLinearError

_LONGEST_SOURCE = 200
_NAMED = r"""alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι
    kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω
    Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω
    le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ lt < gt > ll ≪ gg ≫ approx ≈ equiv ≡ sim ∼ cong ≅ propto ∝ in ∈ notin ∉
    subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ to → rightarrow → leftarrow ← mapsto ↦ Rightarrow ⇒ implies ⟹
    Leftrightarrow ⇔ iff ⟺ mid ∣ times × cdot ⋅ pm ± div ÷ cup ∪ cap ∩ setminus ∖ circ ∘ ast ∗ oplus ⊕
    otimes ⊗ wedge ∧ land ∧ vee ∨ lor ∨ neg ¬ forall ∀ exists ∃ sum ∑ prod ∏ int ∫ partial ∂ nabla ∇
    infty ∞ emptyset ∅ ell ℓ hbar ℏ prime ′ dagger † top ⊤ perp ⊥ dots ⋯ ldots ⋯ cdots ⋯ colon :
    langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ vert | lvert | rvert | | ‖ { { } } % % _ _""".split()  # noqa: SIM905
_SYMBOLS = dict(zip(_NAMED[::2], _NAMED[1::2], strict=True))
_ACCENTS = {"bar": "¯", "overline": "¯", "hat": "^", "tilde": "~", "vec": "→", "dot": "˙"}
_CHARACTERS = {"-": "−", "'": "′", "~": " "}
_FUNCTION = re.compile(r"(?:arc)?(?:sin|cos|tan)h?|log|ln|exp|lim|min|max|sup|inf|det|dim|ker|deg|gcd|arg|Pr")
_STYLE = re.compile(
    r"(?:display|text)style|left|right|[bB]igg?[lr]?|limits|!|math(?:rm|bf|it|sf|tt|cal|scr|frak)|"
    r"text(?:rm|bf|it)?|mbox|boldsymbol|bm|rm|bf"
)
_SPACE = re.compile(r"[,;: ]|q?quad")
_WORDS = re.compile(r"\\(?:text(?:rm|bf|it)?|mbox) ?\{[^{}]*\}")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S")


def tex_text(source: str) -> str:
    if len(source) > _LONGEST_SOURCE:
        raise NotLinearError
    source = _WORDS.sub(lambda words: words[0].replace(" {", "{").replace(" ", "~"), source)
    return _group(iter(_TOKEN.findall(re.sub(r"\\(?:left|right)\.", "", source))))


def _group(tokens: Iterator[str]) -> str:
    """Convert the tokens up to the closing brace."""
    return "".join([_atom(token, tokens) for token in iter(lambda: next(tokens, "}"), "}")])


def _argument(tokens: Iterator[str]) -> str:
    """Convert the next token or group, passing over a command that only sets its style."""
    if (token := next(tokens, "[")) == "[":
        raise NotLinearError
    return _atom(token, tokens) or _argument(tokens)


def _atom(token: str, tokens: Iterator[str]) -> str:
    if token == "{":
        return _group(tokens)
    if token in ("^", "_"):
        return (notation.raised if token == "^" else notation.lowered)(_argument(tokens))
    return _command(token[1:], tokens) if token[0] == "\\" else _CHARACTERS.get(token, token)


def _command(name: str, tokens: Iterator[str]) -> str:
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if name in ("frac", "tfrac", "dfrac"):
        return notation.fraction(_argument(tokens), _argument(tokens))
    if name == "sqrt":
        return notation.root(_argument(tokens))
    if name == "mathbb":
        return notation.double_struck(_argument(tokens))
    if name in _ACCENTS:
        return notation.accented(_argument(tokens), _ACCENTS[name])
    if name == "operatorname" or _FUNCTION.fullmatch(name):
        return SEAM + (_argument(tokens) if name == "operatorname" else name) + SEAM
    if _SPACE.fullmatch(name):
        return " "
    if _STYLE.fullmatch(name):
        return ""
    raise NotLinearError
