"""Patterns for standard headings, captions and chapter numbers, in every supported language."""

import re

_NUMBER = r"(?:(?:\d{1,2}|[IVX]{1,5}|[A-Z])\.?\s+)?"
_END = r"\s?[.:：]?"
# "Zusammenfassung" is as often a chapter's closing summary.
_ABSTRACT = "abstract|kurzfassung|résumé|resumen|resumo|riassunto|streszczenie|аннотация|摘 ?要|要旨"
_CONTENTS = (
    "(?:table of )?contents|inhalt(?:sverzeichnis)?|table des matières|sommaire|índice(?: general| geral)?|"
    "(?:tabla de )?contenidos?|sumário|indice|inhoud(?:sopgave)?|spis treści|содержание|оглавление|"
    "目 ?[录錄次]"
)
_REFERENCES = (
    r"references?(?: cited| list| and notes)?|(?:select(?:ed)? )?bibliography|(?:works|literature) cited|"
    r"(?:literatur|quellen)(?:verzeichnis)?|einzelnachweise|bibliogra(?:ph|f)(?:ie|[ií]a)|"
    r"références(?: bibliographiques)?|notes et références|refer[eê]ncias(?: bibliográficas)?|"
    r"riferimenti(?: bibliografici)?|literatuur(?:lijst)?|referenties|bronnen|literatura|piśmiennictwo|"
    r"przypisy|литература|библиография|список (?:использованн\w+ )?(?:литературы|источников)|примечания|"
    r"[参參]考(?:文[献獻]|[资資]料)|引用文献|脚注"
)
_INDEXES = (
    r"(?:general |subject )?index|list of (?:figures|tables|illustrations)|(?:sach|personen)?register|"
    r"(?:stichwort|abbildungs|tabellen)verzeichnis|[ií]ndice (?:anal[ií]tico|alfabético|remissivo)|"
    r"indeks|skorowidz|предметный указатель|索 ?引"
)
_ACKNOWLEDGEMENTS = (
    r"acknowledge?ments?(?: (?:and|&) [\w ]{1,30})?|danksagung(?:en)?|remerciements|agradecimi?entos|"
    r"ringraziamenti|dankwoord|dankbetuiging|podziękowania|благодарности|[致鸣鳴] ?[谢謝]|謝 ?[辞辭]"
)
_OPENINGS_AND_ENDS = (
    r"introduction|preface|foreword|prologue|epilogue|conclusions?|appendix|"
    r"einleitung|vorwort|zusammenfassung|fazit|anhang|préface|avant-propos|annexe|"
    r"introducción|prólogo|conclusión|conclusiones|introdução|prefácio|conclus(?:ão|ões)|"
    r"introduzione|prefazione|conclusion[ei]|inleiding|voorwoord|samenvatting|"
    r"conclusies?|wstęp|przedmowa|wnioski|podsumowanie|введение|предисловие|заключение|выводы|"
    r"[引前序]言|[绪緒结結][论論]|附[录錄]|はじめに|おわりに|まえがき|あとがき|序論|付録"
)
ABSTRACT = re.compile(f"(?:{_ABSTRACT}){_END}", re.IGNORECASE)
RUN_IN_ABSTRACT = re.compile(
    r"(?:Abstract|ABSTRACT)(?:\s?[.:—–]|\s?-+ |(?= [A-Z][a-z]* [a-z]))\s*(?=\S)|"
    rf"(?i:{_ABSTRACT})\s?[.:：—–]\s*(?=\S)"
)
ACKNOWLEDGEMENTS = re.compile(f"{_NUMBER}(?:{_ACKNOWLEDGEMENTS}){_END}", re.IGNORECASE)
BOX_LABEL = re.compile(
    r"\W{0,3}(?:note|important|warning|caution|tip|hint|hinweis|wichtig|achtung|warnung|tipp|remarque|astuce|"
    r"avertissement|nota|importante|advertencia|aviso|dica|atenção|attenzione|suggerimento|opmerking|let op|"
    r"belangrijk|waarschuwing|uwaga|ważne|wskazówka|примечание|важно|внимание|注意|重要|警告|提示|ヒント|メモ)"
    r"\s?[.:：!！]?",
    re.IGNORECASE,
)
CONTENTS = re.compile(f"{_NUMBER}(?:{_CONTENTS}){_END}", re.IGNORECASE)
LISTING = re.compile(f"{_NUMBER}(?:{_REFERENCES}|{_CONTENTS}|{_INDEXES}){_END}", re.IGNORECASE)
STANDARD_HEADING = re.compile(
    f"{LISTING.pattern}|{_NUMBER}(?:{_ABSTRACT}|{_ACKNOWLEDGEMENTS}|{_OPENINGS_AND_ENDS}){_END}",
    re.IGNORECASE,
)
CAPTION = re.compile(
    r"(?:Fig\.|Figur[ae]|FIG\.|FIGURE|Table|TABLE|Algorithm|Listing|Abb\.|Abbildung|Tabell?[ae]|Tableau|Tabla|"
    r"Tabel|Figuur|Rys\.|Rysunek|Рис\.|Рисунок|Таблица) ?[\dIVX]+(?:[.-]\d+)?"
    r"(?:[:.|] | [A-ZА-Я:|–—]|[:.]?$)|[图圖図表] ?\d+(?:[.-]\d+)?[\s:：]"
)
_COUNTED = (
    r"(?:\d{1,3}|[IVXLC]{1,8}|[A-H]|(?:the )?(?:(?:twenty|thirty|forty|fifty)[- ]?)?"
    r"(?:one|two|three|four|five|"
    r"six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen(?:th)?|twenty|thirty|forty|fifty|first|second|"
    r"third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last)|"
    r"premier|prim(?:er|eir)?o|pierwszy|(?:перв|втор|четв[её]рт|пят|шест|седьм|восьм|девят|десят)ая|третья)"
)
_PARTS = "part|book|volume|teil|partie|livre|parte|libro|livro|deel|część|księga|часть|книга"
_CHAPTERS = (
    "chapter|lecture|lesson|appendix|kapitel|anhang|chapitre|annexe|cap[ií]tulo|capitolo|hoofdstuk|rozdział|"
    "глава|лекция|приложение"
)
_HAN_NUMBER = r"[\d一二两兩三四五六七八九十廿卅百千万萬〇○零壹贰貳叁參叄肆伍陆陸柒捌玖拾佰仟]{1,9}"
DIVISION = re.compile(
    rf"(?:(?P<part>{_PARTS})|{_CHAPTERS})\s+{_COUNTED}\b(?:\.|\s?:)?|"
    r"(?:\d{1,2}\.|[a-zäöü]{2,12}tes) kapitel\b[.:]?|"
    # What follows at once, as in 第3章では, makes it a sentence.
    rf"第 ?{_HAN_NUMBER} ?(?:(?P<han_part>部分?|[篇編编卷])|[章回課课講讲])(?:[:：]|(?!\S))",
    re.IGNORECASE,
)
ORDINAL = re.compile(rf"{DIVISION.pattern}|{_COUNTED}\.?", re.IGNORECASE)
_DECIMAL = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2}){0,5})\.?\s+(?=[^\W\d_]|[\"'“‘])")
_ROMAN = re.compile(r"(?:[IVX]{2,6}\.?|[IVX]\.)\s+\w")
_HAN_SECTION = re.compile(rf"第 ?{_HAN_NUMBER} ?[节節](?:[:：]|(?!\S))")
_HAN_UNIT = rf"(?:第 ?{_HAN_NUMBER} ?(?:部分?|[篇編编卷巻集章回課课講讲話话幕节節])|[卷巻]之?{_HAN_NUMBER})"
_HAN_HEADING = re.compile(
    # A name that touches its number is short and bare, unlike "第二回上山时下起了小雨，".
    rf"(?:正文\s)?(?:[【［〔\[（(]{_HAN_UNIT}(?:\s[^】］〕\]）)]{{1,30}})?[】］〕\]）)].{{0,30}}|"
    rf"{_HAN_UNIT}(?:[\s:：、·].{{0,36}}|(?<=[章回卷])(?![ぁ-ゖ的中里是])\w{{1,10}})?|"
    r"(?:楔子|引子|序章|[终終]章|尾[声聲]|[后後][记記]|番外篇?|プロローグ|エピローグ)(?:[\s:：].{0,20})?)(?<![。，；、])"
)


def han_heading_depth(line: str) -> int | None:
    """Return a depth, as `numbered_depth` does, if the whole line heads a Chinese or Japanese chapter."""
    if not _HAN_HEADING.fullmatch(line := line.strip()):
        return None
    unit = found[0] if (found := re.search(_HAN_UNIT, line)) else ""
    return 0 if re.search("[部篇編编卷巻]", unit) else 2 if unit.endswith(("节", "節")) else 1


def numbered_depth(heading: str) -> int | None:
    """Return the depth that a heading's number implies: 0 for "Part II", 1 for "3 Method", 2 for "3.1"."""
    if division := DIVISION.match(heading):
        is_sentence = heading[division.end() :].lstrip()[:1].islower()
        return None if is_sentence else 0 if division["part"] or division["han_part"] else 1
    if decimal := _DECIMAL.match(heading):
        return 1 + decimal[1].count(".")
    if _HAN_SECTION.match(heading):
        return 2
    return 1 if _ROMAN.match(heading) else None
