"""Normalise English words, so that the spellings of one term share a key.

Stored indexes and users' known terms hold these forms, so a change here needs a migration.
"""

from skimlight.languages.english.word_lists import SINGULARS
from skimlight.text.spelling import LONGEST_ACRONYM, unaccented, word_parts

_PLURAL_ENDINGS = (
    *(("yses", "ysis"), ("theses", "thesis"), ("sses", "ss")),
    *(("xes", "x"), ("ches", "ch"), ("shes", "sh")),
)
# Endings that `singular` misreads, or leaves.
_OTHER_ENDINGS = (
    *(("ies", "ie"), ("xes", "xe"), ("ches", "che"), ("sses", "sse"), ("oes", "o")),
    *(("oses", "osis"), ("uses", "us"), ("ases", "as"), ("zzes", "z")),
    *(("ves", "f"), ("ves", "fe"), ("men", "man")),
    *(("ices", "ex"), ("ices", "ix"), ("us", "u"), ("is", "i"), ("ae", "a"), ("mata", "ma"), ("i", "us")),
)
# Too many words only look like these plurals (ammonia, silica, taxes), so they are listed.
_LISTED = """
    cilia:cilium flagella:flagellum ganglia:ganglion septa:septum ova:ovum atria:atrium phyla:phylum
    media:medium curricula:curriculum equilibria:equilibrium epithelia:epithelium millennia:millennium
    momenta:momentum optima:optimum sporangia:sporangium polyhedra:polyhedron axes:axis oases:oasis
    testes:testis
"""
_OTHER_SINGULARS = {plural: [one] for plural, one in (pair.split(":") for pair in _LISTED.split())}
_ODD_ENDINGS, _SHORTEST_ODD_PLURAL = tuple(plural for plural, _ in _OTHER_ENDINGS), 5


def other_singulars(word: str) -> list[str]:
    """Guess singulars that `singular` misses: zombie for 'zombies', or cilium for 'cilia'."""
    if len(word) < _SHORTEST_ODD_PLURAL or not word.endswith(_ODD_ENDINGS):
        return _OTHER_SINGULARS.get(word, [])
    by_ending = [word[: -len(plural)] + ending for plural, ending in _OTHER_ENDINGS if word.endswith(plural)]
    return _OTHER_SINGULARS.get(word, []) + by_ending


def singular(word: str) -> str:
    if word in SINGULARS:
        return SINGULARS[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    for plural, ending in _PLURAL_ENDINGS:
        if word.endswith(plural):
            return word[: -len(plural)] + ending
    return word[:-1]


def normal_parts(word: str) -> list[str]:
    """Split a word into lower-case singular parts: 'Real-Time' gives real and time, and 'CPUs' cpu."""
    word = unaccented(word)
    if word in ("'s", "'S"):
        return []
    if word.endswith("."):
        word = word.replace(".", "")
    return [_normal_part(part) for part in word_parts(word)]


def _normal_part(part: str) -> str:
    if len(part) <= LONGEST_ACRONYM:
        if part.isupper():
            return part.lower()
        if len(part) > 2 and part[-1] == "s" and part[:-1].isupper():
            return part[:-1].lower()
    return singular(part.lower())
