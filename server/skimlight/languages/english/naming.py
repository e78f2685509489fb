"""Generate variants of English names, and match how an encyclopedia introduces a subject."""

import re

from skimlight.languages.english.long_names import ALSO_A_WORD
from skimlight.languages.english.word_lists import NAME_PARTICLES
from skimlight.languages.english.words import entry_of
from skimlight.text.wiki_style import Naming

_OFFICES = r"President|Prime Minister|Senator|Governor|King|Queen|Emperor|Empress|Sir|Dame|Professor|Dr\.?"
_HONORIFICS = (
    "Mr",
    "Mr.",
    "Mrs",
    "Mrs.",
    "Ms",
    "Ms.",
    "Miss",
    "Dr",
    "Dr.",
    "President",
    "Senator",
    "Governor",
    "General",
)
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(?=[A-Z])", "The "),
        (r"(?<=\w)#", " Sharp"),
        (r"\bU\.?S\b\.?(?= )", "United States"),
        (r"\bU\.?K\b\.?(?= )", "United Kingdom"),
        (r"\bUN(?= )", "United Nations"),
        (r"\bSt\b\.?", "Saint"),
        (r"\bSaint\b", "St."),
        (r"\bMt\b\.?", "Mount"),
        (r"(?<=\b[A-Z]\.)(?=[A-Z]\.)", " "),
        (r" & ", " and "),
        (rf"^(?:{_OFFICES}) (?=[A-Z]\S* [A-Z])", ""),
        (r"^(\w{2,})[ -]([a-z]{3,})$", r"\1\2"),
        (r"(?<=\w{3})our", "or"),
        (r"(?<=[a-z]{3})or(?=s?\b)", "our"),
        (r"(?<=\w{3}[iy])s(?=e|ation|ing)", "z"),
        (r"(?<=\w{3}[iy])z(?=e|ation|ing)", "s"),
        (r"(?<=\w{2}[tb])re(?=s?\b)", "er"),
        (r"(?<=\w{2}[tb])er(?=s?\b)", "re"),
        (r"(?<=[a-z])[ao]e(?=[a-z]{2})", "e"),
    )
]
_DERIVED_ENDINGS = {
    "ist": ("ism", "y"),
    "istic": ("ism",),
    "ian": ("ianism", "ism"),
    "ic": ("", "y", "e", "a", "ism", "ia"),
    "tic": ("sis", ""),
    "atic": ("a",),
    "ine": ("us",),
    "ical": ("y", "ics"),
    "al": ("", "e"),
    "ous": ("y",),
}
_PLACE_ENDINGS = {
    "n": ("",),
    "an": ("", "o", "e", "y"),
    "ian": ("", "a", "y", "e", "ium"),
    "ese": ("", "a", "on"),
    "i": ("",),
    "ic": ("",),
}
_PLACES = {
    **{"American": "United States", "British": "United Kingdom", "Soviet": "Soviet Union"},
    **{"English": "England", "Scottish": "Scotland", "Welsh": "Wales", "Irish": "Ireland"},
    **{"French": "France", "Spanish": "Spain", "Portuguese": "Portugal", "Dutch": "Netherlands"},
    **{"Danish": "Denmark", "Swedish": "Sweden", "Finnish": "Finland", "Norwegian": "Norway"},
    **{"Polish": "Poland", "Turkish": "Turkey", "Swiss": "Switzerland", "Greek": "Greece"},
    **{"German": "Germany", "Czech": "Czech Republic", "Slovak": "Slovakia", "Cypriot": "Cyprus"},
    **{"Thai": "Thailand", "Filipino": "Philippines", "Philippine": "Philippines", "Peruvian": "Peru"},
    **{"Afghan": "Afghanistan", "Argentine": "Argentina", "Flemish": "Flanders", "Saudi": "Saudi Arabia"},
}
_SHORTEST_STEM = 4
_CAPITAL = r"[^\W\da-z_]"
_DATED = re.compile(r"(.+) of \d{4}")
_WITH_EPITHET = re.compile(rf"(\S+) (?:[IVX]+$|(?:[IVX]+ )?(?:of|the) {_CAPITAL})")
_BYNAME = re.compile(rf"^\S+ of ({_CAPITAL}\S+)$")
_MIDDLE_NAME = "|".join([rf"{_CAPITAL}\S*", *NAME_PARTICLES])
_WITH_SURNAME = re.compile(rf"(\S+) (?:(?:{_MIDDLE_NAME}) )*({_CAPITAL}\S*[^\W\dA-Z])$")


def _respellings(name: str) -> list[str]:
    return [other for pattern, to in _RESPELLINGS if (other := pattern.sub(to, name)) != name]


def _with_endings(word: str, endings: dict[str, tuple[str, ...]]) -> list[str]:
    return [
        stem + replacement
        for ending, replacements in endings.items()
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= _SHORTEST_STEM
        for replacement in replacements
    ]


def _derivations(name: str) -> list[str]:
    return _with_endings(re.sub(r"(?<=ist|ian)s$", "", name), _DERIVED_ENDINGS)


def _places(name: str) -> list[str]:
    if name in _PLACES:
        return [_PLACES[name]]
    return _with_endings(name, _PLACE_ENDINGS) if name[:1].isupper() else []


def _short_forms(name: str) -> list[str]:
    """Guess how a name is shortened on later mentions: 'Curie' for 'Marie Curie'."""
    if dated := _DATED.fullmatch(name):
        return [dated[1]]
    person = _WITH_EPITHET.match(name) or _WITH_SURNAME.match(name)
    if person and person[1].istitle() and entry_of(person[1].lower()).lower_share <= ALSO_A_WORD:
        surname = person.groups()[-1]
        return [surname, *_BYNAME.findall(name), *(f"{title} {surname}" for title in _HONORIFICS)]
    return []


def _head(nouns: str) -> re.Pattern[str]:
    """Match one of the nouns within the first phrase of a description."""
    modifier = r"(?!(?:of|in|that|which|who|for|from|by|with|to|on|at|used|when|where)\b)\S+ "
    return re.compile(rf"(?:{modifier}){{0,12}}?(?:{nouns})\b(?!-)")


NAMING = Naming(
    respellings=_respellings,
    derivations=_derivations,
    places=_places,
    short_forms=_short_forms,
    clitic=re.compile(r"(?<=\w)['’]s$|(?<=s)['’]$"),
    copula=re.compile(r" (?:is|are|was|were|refers? to|means|describes|consists of|occurs|happens) "),
    between_names=re.compile(
        r"[(),;:\"“”]| [-–—] |\b(?:or|also|often|sometimes|commonly|usually|simply|just|officially|formerly"
        r"|(?:known|referred to|abbreviated|shortened|written|spelled|styli[sz]ed)(?: as| to)?|called|termed"
        r"|born|plural|singular|for short)\b"
    ),
    indefinite=re.compile(r"(?:In [^,.]{1,60}, )?(?:An?|an?) "),
    work=_head(
        "band|duo|trio|(?:rock|pop|girl|musical|music|vocal|hop|R&B) group|film|movie|album|EP|song|single|"
        "soundtrack|(?:mini)?series|sitcom|(?:television|TV|radio|reality|game|talk) "
        "(?:show|program|programme|network|channel|drama|station)|episode|novel|novella|book|short story|"
        "poem|magazine|journal|newspaper|comics?|manga|anime|game|play|musical|opera|ballet|painting|"
        "franchise|record label|character|superhero|supervillain|singer|rapper|musician|wrestler"
    ),
    individual=_head(
        "city|town|village|commune|municipality|county|district|province|river|island|community|suburb|"
        "company|corporation|brand|organi[sz]ation|team|club|party|ship|politician|actor|actress|player|writer"
    ),
    place=_head(
        "country|state|nation|continent|mainland|region|area|territory|province|county|capital|city|town|"
        "village|port|seaport|island|archipelago|peninsula|plateau|desert|ocean|sea|gulf|inlet|river|lake"
    ),
    mere_name=_head("surname|(?:given|family|first|last|male|female|masculine|feminine) name|name(?=[,.])"),
)
