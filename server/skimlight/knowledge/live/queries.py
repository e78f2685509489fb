"""Build the Action API's parameters. Search operators in a term are removed."""

import re

from skimlight.document.limits import DEFAULT_K
from skimlight.text.language import Language
from skimlight.text.spelling import visible

Parameters = dict[str, str]

_OPERATORS = re.compile(r'["“”„*~\\:?|&!/<>()\[\]{}^\x00-\x1f\x7f\ud800-\udfff]')
_SIGNS = re.compile(r"(?<!\S)[-+]+")
_NOT_IN_TITLES = re.compile(r"[#<>\[\]|{}\x00-\x1f\x7f\ud800-\udfff]")
_LONGEST_QUERY = 300
_LEADS: Parameters = {
    "prop": "extracts|pageprops",
    "ppprop": "disambiguation",
    "exintro": "1",
    "explaintext": "1",
    "exlimit": "max",
}


def plain_words(term: str) -> str:
    """Remove search syntax. Lower case disables AND, OR and NOT, and no colon means no keywords."""
    words = visible(_SIGNS.sub("", _OPERATORS.sub(" ", visible(term).lower())))
    return words[: _LONGEST_QUERY - 2].strip()


def quoted(phrase: str) -> str:
    """A query for this phrase, or "" if it cannot be asked for."""
    words = plain_words(phrase)
    return f'"{words}"' if words else ""


def possible_titles(term: str, language: Language) -> list[str]:
    """The term in each case and in the singular, since titles are case-sensitive and may lack redirects."""
    if _NOT_IN_TITLES.search(term):
        return []
    head, space, last = term.lower().rpartition(" ")
    forms = (term, term.lower(), head + space + language.singular(last), term.title(), term.upper())
    return list(dict.fromkeys(form[:1].upper() + form[1:] for form in forms if form))


def _search(prefix: str, query: str, **options: str) -> Parameters:
    options = {"search": query, "what": "text", "namespace": "0", "limit": str(DEFAULT_K), **options}
    return {prefix + name: value for name, value in options.items()}


def snippets(query: str) -> Parameters:
    return {"list": "search", **_search("sr", query, prop="snippet", info="totalhits")}


def leads_of_hits(query: str) -> Parameters:
    return {"generator": "search", **_search("gsr", query), **_LEADS}


def leads(titles: list[str]) -> Parameters:
    return {"titles": "|".join(titles), "redirects": "1", **_LEADS}


def script(language: Language, traditional: bool) -> Parameters:
    """Ask Chinese Wikipedia to write its answer in one script. As stored, its articles mix the two."""
    return {"variant": "zh-hant" if traditional else "zh-hans"} if language.code == "zh" else {}


def survey(term: str, language: Language) -> Parameters:
    """Ask for the term's article, its other senses and a search in one request, to spare the rate limit."""
    titles, words = possible_titles(term, language), plain_words(term)
    parameters = leads(titles) if titles else {}
    if titles and language.code == "zh":
        # A title is stored in either simplified or traditional characters.
        parameters["converttitles"] = "1"
    if words:
        parameters |= {"list": "search|prefixsearch", "pssearch": f"{words} (", "pslimit": str(DEFAULT_K)}
        parameters |= _search("sr", words, prop="snippet", info="suggestion")
    return parameters
