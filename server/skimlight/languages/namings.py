"""Patterns for how each Wikipedia introduces a subject. English's are in `english/naming.py`."""

import re
from functools import cache
from typing import NamedTuple

from skimlight.languages.english.naming import NAMING
from skimlight.text.wiki_style import Naming

_NEVER = "(?!)"
_PUNCTUATION = r"[(),;:\"“”„«»（）、，；：「」『』《》]| [-–—] "
_MOST_MODIFIERS = 4


class _NamingConfig(NamedTuple):
    """One language's words for `Naming`, each field as the alternatives of a regular expression."""

    copula: str
    also_called: str
    indefinite: str
    works: str
    individuals: str
    names: str
    spaced: bool = True
    elisions: str = _NEVER


_CONFIGS = {
    "de": _NamingConfig(
        r"ist|sind|war|waren|bezeichnet(?: man)?|bezeichnen|versteht man|beschreibt|nennt man|wird|werden",
        r"oder|auch|kurz|genannt|abgekürzt|Abkürzung|Abk\.|Plural|Mehrzahl|bzw\.|englisch|engl\.|Als|Unter",
        r"Eine?|Als|Unter",
        r"\w*(?:film|album|roman|serie|zeitschrift|spiel)|(?:Rock|Pop|Metal)?-?band|Lied|Oper|Sänger(?:in)?",
        r"\w*(?:stadt|gemeinde|unternehmen|verein|politiker|spieler|schriftsteller)(?:in)?|Fluss|Insel|Dorf",
        r"Familienname|Vorname",
    ),
    "fr": _NamingConfig(
        r"est|sont|était|étaient|fut|désigne|désignent|consiste|correspond",
        r"ou|aussi|également|parfois|souvent|(?:appelé|nommé|dit|abrégé|noté)e?s?|en anglais",
        r"(?:En [^,.]{1,60}, )?[Uu]ne?",
        r"film|album|chanson|roman|série|magazine|jeu vidéo|opéra|groupe de (?:rock|musique)|chanteu(?:r|se)",
        r"ville|commune|village|rivière|fleuve|île|entreprise|club|parti|act(?:eur|rice)|écrivaine?",
        r"prénom|nom de famille|patronyme",
        elisions=r"[ldjmnstc]|\w*qu",
    ),
    "es": _NamingConfig(
        r"es|son|fue|fueron|era|eran|se refiere a|designa|consiste en",
        r"o|u|también|(?:llamad|denominad|abreviad|conocid)[oa]s?(?: como)?|en inglés",
        r"(?:En [^,.]{1,60}, )?[Uu]na?",
        r"película|álbum|canción|novela|serie de televisión|revista|videojuego|ópera|banda|cantante",
        r"ciudad|municipio|localidad|río|isla|empresa|club|partido|polític[oa]|act(?:or|riz)|escritora?",
        r"apellido|nombre propio",
    ),
    "pt": _NamingConfig(
        r"é|são|foi|foram|era|eram|refere-se a|designa|consiste",
        r"ou|também|(?:chamad|denominad|abreviad|conhecid)[oa]s?(?: como| por| de)?|em inglês",
        r"(?:Em [^,.]{1,60}, )?[Uu]ma?",
        r"filme|álbum|canção|romance|série de televisão|telenovela|revista|jogo eletrônico|banda|cantora?",
        r"cidade|município|freguesia|rio|ilha|empresa|clube|partido|polític[oa]|at(?:or|riz)|escritora?",
        r"sobrenome|apelido|prenome",
    ),
    "it": _NamingConfig(
        r"è|sono|fu|furono|era|erano|indica|si intende|consiste",
        r"o|anche|oppure|(?:dett|chiamat|not|abbreviat|conosciut)[oaie](?: come)?|in inglese|in sigla",
        r"(?:In [^,.]{1,60}, )?[Uu]n[oa]?",
        r"film|album|singolo|canzone|romanzo|serie televisiva|rivista|videogioco|gruppo musicale|cantante",
        r"città|comune|frazione|fiume|isola|azienda|società|partito|politic[oa]|att(?:ore|rice)|scrittore",
        r"cognome|nome proprio",
        elisions=r"[ldc]|un|(?:de|a|da|ne|su|que)ll|quest|anch",
    ),
    "nl": _NamingConfig(
        r"is|zijn|was|waren|betekent|verstaat men",
        r"of|ook(?: wel)?|kortweg|genoemd|afgekort(?: tot| als)?|meervoud|Engels",
        r"Een",
        r"\w*(?:film|album|roman|serie)|(?:rock|pop)?band|single|lied|tijdschrift|computerspel|zanger(?:es)?",
        r"\w*(?:stad|gemeente|club)|dorp|plaats|rivier|eiland|bedrijf|partij|politicus|acteur|schrijver",
        r"achternaam|voornaam",
    ),
    "pl": _NamingConfig(
        r"[-–—](?: to| jest to)?|to|jest|są|był[aoy]?|oznacza",
        r"lub|albo|także|też|również|inaczej|zwan[yae]|w skrócie|skrót|ang\.|łac\.",
        _NEVER,
        r"film|album|singel|piosenka|powieść|serial|czasopismo|gra komputerowa|zespół|piosenkar(?:z|ka)",
        r"miasto|wieś|gmina|rzeka|wyspa|przedsiębiorstwo|klub|partia|polityk|aktor(?:ka)?|pisar(?:z|ka)",
        r"nazwisko|imię",
    ),
    "ru": _NamingConfig(
        r"[-–—](?: это)?|это|является|являются|называется|называют",
        r"или|также|иногда|сокращённо|сокр\.|англ\.|лат\.",
        _NEVER,
        r"\w*фильм|альбом|сингл|песня|роман|\w*сериал|журнал|компьютерная игра|(?:рок|поп)-группа|певец",
        r"город|село|деревня|посёлок|река|остров|компания|клуб|партия|политик|актёр|актриса|писатель",
        r"фамилия|имя",
    ),
    "zh": _NamingConfig(
        r"[是係系]指|指的是|是|[為为]一",
        r"或[稱称]?|[又亦也簡简俗通舊旧][稱称][為为作]?|又名|[縮缩][寫写][為为]?",
        _NEVER,
        r"[電电]影|[專专][輯辑]|歌曲|小[說说]|[電电][視视][劇剧]|[雜杂][誌志]|[遊游][戲戏]|[樂乐][團团隊队]|歌手",
        r"城市|[縣县鎮镇]|河流|[島岛]|公司|政[黨党]|政治家|演[員员]|作家",
        r"姓氏",
        spaced=False,
    ),
    "ja": _NamingConfig(
        r"とは、?|は、|(?<=）)は",
        r"または|もしくは|あるいは|略称|略して|通称|別名",
        _NEVER,
        r"映画|アルバム|シングル|楽曲|小説|ドラマ|雑誌|ゲーム|バンド|漫画|アニメ|歌手",
        r"都市|[市町村]|河川|島|企業|会社|政党|政治家|俳優|女優|作家",
        r"姓|名字",
        spaced=False,
    ),
}


@cache
def naming_of(code: str) -> Naming:
    """Build a language's `Naming`. Only English generates variants; the rest rely on normal forms."""
    if code == "en":
        return NAMING
    config = _CONFIGS[code]
    between = rf"(?<!\w)(?:{config.also_called})(?!\w)" if config.spaced else config.also_called
    return Naming(
        respellings=_no_variants,
        derivations=_no_variants,
        places=_no_variants,
        short_forms=_no_variants,
        clitic=re.compile(rf"^(?:{config.elisions})['’](?=\w)", re.IGNORECASE),
        copula=re.compile(rf"\s(?:{config.copula})\s" if config.spaced else config.copula),
        between_names=re.compile(f"{_PUNCTUATION}|{between}"),
        indefinite=re.compile(f"(?:{config.indefinite}) "),
        work=_head(config.works, config.spaced),
        individual=_head(config.individuals, config.spaced),
        # Matches nothing, since the configs list no words for places.
        place=re.compile("(?!)"),
        mere_name=_head(config.names, config.spaced),
    )


def _no_variants(_name: str) -> list[str]:
    return []


def _head(nouns: str, spaced: bool) -> re.Pattern[str]:
    """Match one of the nouns as a description's head: near its start, or at its end if unspaced."""
    if spaced:
        return re.compile(rf"(?:[^\s,.]+ ){{0,{_MOST_MODIFIERS}}}?(?:{nouns})(?![\w-])", re.IGNORECASE)
    return re.compile(rf"[^。，]{{0,60}}?(?:{nouns})(?:作品)?(?:である)?(?:[。，]|$)")
