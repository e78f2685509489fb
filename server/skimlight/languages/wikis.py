"""The conventions of each language's Wikipedia. English's are in `english/wiki.py`."""

import re
from dataclasses import dataclass
from functools import cache, partial

from skimlight.document.article import FORMULA
from skimlight.languages.english.wiki import WIKI
from skimlight.languages.namings import naming_of
from skimlight.text.wiki_style import WikiStyle


@dataclass(frozen=True)
class _WikiConfig:
    """One Wikipedia's conventions. All but the first two fields are alternatives of a regular expression."""

    main_page: str
    disambiguation_suffix: str
    disambiguation_templates: str
    lists_meanings: str
    files: str
    categories: str
    other_namespaces: str
    appendices: str
    hatnotes: str
    pronunciation: str
    or_else: str
    """What leads into another name."""


# fmt: off
_CONFIGS = {
    "de": _WikiConfig(
        "Wikipedia:Hauptseite", "(Begriffsklärung)", "Begriffsklärung",
        "steht für|bezeichnet|ist (?:der|ein) (?:Familienname|Name|Ortsname)|ist die Abkürzung für",
        "Datei|Bild|Medium", "Kategorie", "Vorlage|Hilfe|Modul",
        "Siehe auch|Literatur|Weblinks?|Einzelnachweise|Anmerkungen|Quellen|Belege|Fußnoten|Galerie",
        "Dieser Artikel (?:behandelt|beschreibt|befasst)|Der Titel dieses Artikels|(?:→ )?Hauptartikel:"
        "|Siehe auch:|.{1,80} ist eine Weiterleitung auf",
        "[Aa]nhören|Aussprache|ausgesprochen", "oder|kurz|auch|abgekürzt",
    ),
    "fr": _WikiConfig(
        "Wikipédia:Accueil principal", "(homonymie)", r"Homonymie[\w ]*|Patronymie|Toponymie|Paronymie|Sigle",
        "(?:peut|peuvent) (?:désigner|faire référence|se référer|signifier|renvoyer)|(?:porté|partagé) par",
        "Fichier|Média", "Catégorie", "Modèle|Aide|Portail|Projet|Wikipédia",
        "Voir aussi|Notes?|Références?|Liens? externes?|Articles? connexes?|Bibliographie|Annexes?|Sources"
        "|Galerie",
        "Pour les articles homonymes|Ne doit pas être confondu|Articles? (?:détaillé|principal|connexe)s? :"
        "|Cet article (?:concerne|traite)|.{1,80} redirige ici",
        "[ÉEé]couter|prononcée?|prononciation", "ou|abrégée? en|sigle",
    ),
    "es": _WikiConfig(
        "Wikipedia:Portada", "(desambiguación)", "Desambiguación|Desambiguacion|Desambig|Des",
        "puede(?:n)? (?:referirse|hacer referencia|designar|significar|aludir)|hace referencia a",
        "Archivo|Imagen|Medio", "Categoría", "Plantilla|Ayuda|Módulo|Wikiproyecto",
        "Véase también|Referencias|Notas|Enlaces externos|Bibliografía|Fuentes|Galería"
        "|Lecturas? adicional(?:es)?",
        "Para otros usos|Este artículo trata|No debe confundirse|Artículos? principal(?:es)?:"
        "|Véase también:|.{1,80} redirige aquí",
        "[Ee]scuchar|pronunciad[oa]|pronunciación", "o|u|siglas",
    ),
    "pt": _WikiConfig(
        "Wikipédia:Página principal", "(desambiguação)", "Desambiguação|Desambig",
        "podem? (?:referir-se|se referir|designar|significar|ser)",
        "Ficheiro|Arquivo|Imagem|Multimédia", "Categoria", "Predefinição|Ajuda|Módulo|Wikipédia",
        "Ve(?:r|ja) também|Referências|Notas|Ligações externas|Links externos|Bibliografia|Fontes|Galeria"
        "|Leitura adicional",
        "Nota: |Para outros significados|Ver artigos? principa(?:l|is):|Ver também:"
        "|.{1,80} (?:redireciona|é redirecionad[oa]) para",
        "[Oo]uvir|pronunciad[oa]|pronúncia", "ou|sigla",
    ),
    "it": _WikiConfig(
        "Pagina principale", "(disambigua)", "Disambigua",
        "(?:può|possono) (?:riferirsi|indicare|significare)",
        "Immagine", "Categoria", "Aiuto|Modulo|Portale|Progetto",
        "Voci correlate|Note|Bibliografia|Collegamenti esterni|Altri progetti|Fonti|Galleria(?: d'immagini)?",
        "Disambiguazione –|Se stai cercando|Lo stesso argomento in dettaglio|.{1,80} rimanda qui",
        "[Aa]scolta|pronuncia(?:t[oa])?", "o|od|sigla|acronimo",
    ),
    "nl": _WikiConfig(
        "Hoofdpagina", "(doorverwijspagina)", "Dp|Dpintro|Doorverwijspagina",
        "(?:kan|kunnen) (?:verwijzen naar|duiden op|betekenen|slaan op)",
        "Bestand|Afbeelding", "Categorie", "Sjabloon|Portaal",
        "Zie ook|Externe links?|Bronnen|Noten|Voetnoten|Referenties|Literatuur|Galerij",
        "Zie .{1,120} voor (?:het hoofdartikel|andere betekenissen)|Dit artikel gaat over"
        "|Niet te verwarren met",
        "uitspraak|uitgesproken", "of|afgekort|kortweg",
    ),
    "pl": _WikiConfig(
        "Wikipedia:Strona główna", "(ujednoznacznienie)", "Ujednoznacznienie",
        "może (?:oznaczać|odnosić się do|dotyczyć)",
        "Plik|Grafika", "Kategoria", "Szablon|Pomoc|Moduł|Wikiprojekt",
        "Zobacz też|Przypisy|Uwagi|Bibliografia|Linki zewnętrzne|Literatura|Źródła|Galeria",
        "Ten artykuł dotyczy|Zobacz też:|Osobn[ye] artykuły?:|Nie mylić z",
        "wym|wymowa|posłuchaj", r"lub|albo|skr\.|skrócie",
    ),
    "ru": _WikiConfig(
        "Заглавная страница", "(значения)",
        r"Неоднозначность|Многозначность|Список (?:однофамильцев|тёзок)[\w -]*",
        "может (?:означать|обозначать|относиться к)|многозначный термин|[Ии]звестные носители",
        "Файл|Изображение|Медиа", "Категория|К", "Шаблон|Справка|Модуль|Портал|Проект|Википедия",
        r"См\. также|Примечания|Ссылки|Литература|Источники|Комментарии|Библиография|Галерея",
        r"У этого термина существуют|Эта статья —? ?об?\b|Не следует путать|Основная статья:|См\. также:"
        "|Запрос .{1,80} перенаправляется",
        "МФА|произношение|слушать", r"или|сокр\.|сокращённо",
    ),
    "zh": _WikiConfig(
        "Wikipedia:首页", "(消歧义)", "消歧[义義]页?|分歧[义義]?[页頁]?",
        "可以指|可能指|可能是指|可以是|可指",
        "文件|檔案|档案|图像|圖像", "分类|分類", "模板|帮助|幫助|模块|模組|维基百科|維基百科",
        "[参參](?:[见見看阅閱]|考(?:文[献獻]|[资資]料|[来來]源|[书書]目)?)|[注註][释釋解]|[脚腳][注註]"
        "|外部(?:[链鏈][接结結]|[连連][结結接])|相[关關][条條]目|延伸[阅閱][读讀]|[资資]料[来來]源",
        "此[条條]目介[绍紹]|本文介[绍紹]|主[条條]目：|[参參][见見]：|提示：|[关關][于於].{1,60}[请請][见見]",
        "拼音|[发發]音|[读讀]音", "或|[简簡][称稱]|[缩縮][写寫]",
    ),
    "ja": _WikiConfig(
        "メインページ", "(曖昧さ回避)", r"Aimai|(?:\w+の)?曖昧さ回避",
        "(?:以下|次)の(?:いずれか|もの|意味)を?(?:指す|がある)",
        "ファイル|画像|メディア", "カテゴリ", "テンプレート|ヘルプ|モジュール|プロジェクト",
        "関連項目|脚注|注釈|出典|参考文献|参考資料|外部リンク|関連文献|ギャラリー",
        "この項目では|詳細は「|→|.{1,80}はこの項目へ転送",
        "発音|音声ファイル", "または|略称",
    ),
}
# fmt: on

# Templates cannot be expanded without the wiki. These stand for one of their arguments, or for all.
_FIRST = (
    "nowrap|nobr|small|abbr|mvar|citation|nihongo|ill|ill2|lien|abréviation|versalita|maiuscoletto|iw"
    "|нп3|нп4|нп5|не переведено 5|仮リンク|読み仮名|読み仮名 ruby不使用"
    "|ruby|ルビ|en|link-en|le|link-interwiki|ilq|s|s-|bt-latrus|comment|сс3|höhe|afkorting"
)
_LANGUAGE_CODES = "en|de|fr|es|pt|it|nl|pl|ru|zh|ja|la|el|grc|ar|he|ko|uk|sv|tr"
_LAST = "lang|langue|langx|langwithname|transl|tsl|" + "|".join(
    f"lang-{code}{kind}" for code in _LANGUAGE_CODES.split("|") for kind in ("", "2", "-short")
)
_ALL = (
    "unité|nombre|nb|date|date-|date de naissance|date de décès|fecha|dni|unidad|esd|num|число|val|сс"
    "|oldstyledate"
)
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_CENTURIES = [tens + units for tens in ("", "X", "XX") for units in _UNITS if tens or units]
_SHOWN = {
    name: shown
    for names, shown in ((_FIRST, slice(1)), (_LAST, slice(-1, None)), (_ALL, slice(3)))
    for name in names.split("|")
}
_FIXED_TEXT = {
    **{"nbsp": " ", "ndash": "–", "mdash": "—", "'": "’", "math": FORMULA, "ier": "Ier", "1er": "1er"},
    **{f"{century.lower()}e siècle": f"{century}e siècle" for century in _CENTURIES},
}
_NEVER = re.compile(r"(?!)")
_CITATION_NEEDED = (
    r"réf\. |cita requerida|carece de fontes|senza fonte|bron\?|potrzebny przypis|источник не указан"
    "|[来來]源[请請]求|要出典"
)
# A pronunciation, or the brackets that one has left: "Emacs [] ist".
_PRONUNCIATION = r" \[(?:[^\[\]]{0,60}[\u0250-\u02ff][^\[\]]{0,60})?\]"
# Templates give a life's dates, so plain text keeps only the places and the dash: "(Lyon, — Marseille, )".
_LIFE_WITHOUT_DATES = re.compile(r" \((?:[^()\d]{0,120}[,;.])? ?[–—-](?: [^()\d]{0,120})?\)")


def _template_text(name: str, arguments: list[str], _options: set[str]) -> str:
    return _FIXED_TEXT.get(name) or " ".join(arguments[_SHOWN[name]])


@cache
def wiki_style(code: str) -> WikiStyle:
    """Build a language's `WikiStyle`. English namespace and template names are accepted too."""
    if code not in _CONFIGS:
        return WIKI
    config, any_case = _CONFIGS[code], partial(re.compile, flags=re.IGNORECASE)
    files, categories = f"File|Image|Media|{config.files}", f"Category|{config.categories}"
    others = f"Template|Wikipedia|MediaWiki|Help|Module|Portal|{config.other_namespaces}"
    appendix = f"(?:{config.appendices})"
    lists_meanings = rf"(?:{config.lists_meanings})[^.:：。]{{0,40}}[:：]\s*$"
    return WikiStyle(
        main_page=config.main_page,
        appendix_heading=any_case(rf"{appendix}(?:(?:,? \w{{1,3}} |, |[・、と与與及和]){appendix})*"),
        hatnote=re.compile(rf"[\"«„“「:(]*(?:{config.hatnotes})"),
        footnote=re.compile(
            rf"\[(?:\d{{1,3}}|[a-z]|\w{{1,6}}\.? ?\d{{1,3}}|(?:{_CITATION_NEEDED})[^\[\]]{{0,20}})\]"
            rf"|{_PRONUNCIATION}"
        ),
        disambiguation_suffix=config.disambiguation_suffix,
        disambiguation_template=any_case(
            rf"__DISAMBIG__|\{{\{{\s*(?:disambig|{config.disambiguation_templates})\s*[|}}]"
        ),
        lists_meanings=re.compile(lists_meanings),
        opens_list_of_senses=re.compile(rf"(?:\([^()]{{0,80}}\)|[^.。(]){{0,160}}?{lists_meanings}"),
        other_namespace=re.compile(rf"(?:{files}|{categories}|{others}):\S"),
        category_line=re.compile(rf"\s*(?:\[\[)?(?:{categories}):"),
        hole=_NEVER,
        clause=_NEVER,
        empty_aside=_LIFE_WITHOUT_DATES,
        lost_name=_NEVER,
        naming=naming_of(code),
        pronunciation=re.compile(rf"\b(?:{config.pronunciation})\b"),
        before_acronym=rf"[(（、]|[,;] |\b(?:{config.or_else}):? ?",
        unseen_link=re.compile(rf"\s*(?:(?i:{files}|{categories})\s*|[a-z]{{2,3}}(?:-[a-z]+)*|simple):"),
        template_text=_template_text,
        shown_templates=frozenset({*_SHOWN, *_FIXED_TEXT}),
    )
