"""One short paper, as the source for each format and each PDF producer."""

from html import escape

TITLE = "Meltwater Channels and the Seasonal Sliding of Mountain Glaciers"
AUTHORS = ("First Author, Institute of Ice", "Second Author, School of Rivers")
RUNNING_HEAD = "Journal of Cold Places"
FOOTNOTE = "The drill was borrowed for one season and returned with a new pump."
REFERENCES = (
    "A. Writer. Sliding over hard beds. Letters on Glaciers, 12(3):45-67, 1999.",
    "B. Writer and C. Writer. Tunnels in temperate ice and how they close. Cold Review, 8:101-130, 2004.",
    "D. Writer. A field guide to boreholes, dye and patience. Valley Press, 2011.",
)
_PLACES = ("upper basin", "central trough", "eastern margin", "lower icefall", "western shelf", "terminus")
_SENTENCES = (
    "In the {place}, meltwater reaches the bedrock through a moulin and flows along a subglacial channel.",
    "The water pressure there rises through the afternoon, and the ice is briefly lifted from its bed.",
    "Differences between neighbouring boreholes in the {place} were sufficiently large to need explanation.",
    "An efficient drainage network develops by midsummer, so that basal sliding slows although melting "
    "continues.",
    "Uninterrupted measurements from the {place} confirm this characteristic behaviour in every year.",
    "A well-known difficulty is that instruments freeze into the ice and cannot be recovered afterwards.",
)


def _paragraph(number):
    """Distinct from every other, and long enough that some cross a column or a page."""
    place = _PLACES[number % 6]
    sentences = (_SENTENCES * 2)[number % 5 :][: 5 + number % 2]
    return f"Survey {number + 1} began at dawn. " + " ".join(sentences).format(place=place)


ABSTRACT = (
    "Mountain glaciers slide fastest in spring, before their drainage has adapted to the supply of "
    "meltwater. We followed the water pressure beneath one glacier for three summers, and describe how "
    "the growth of subglacial channels ends the period of fast sliding."
)
_OUTLINE = (
    (2, "1 Introduction", 4),
    (2, "2 Field Methods", 2),
    (3, "2.1 Boreholes", 5),
    (3, "2.2 Dye Tracing", 5),
    (2, "3 Results", 7),
    (2, "4 Conclusion", 3),
)
_numbers = iter(range(100))
SECTIONS = tuple(
    (level, heading, tuple(_paragraph(next(_numbers)) for _ in range(count)))
    for level, heading, count in _OUTLINE
)
EXPECTED = [(1, "", ()), (2, "Abstract", (ABSTRACT,)), *SECTIONS, (2, "References", ())]
_WHOLE = [(2, "Abstract", (ABSTRACT,)), *SECTIONS, (2, "References", REFERENCES)]


def outline(document):
    return [(section.level, section.heading, section.paragraphs) for section in document.sections]


def as_text():
    return "\n\n".join([TITLE, *(text for _, heading, texts in _WHOLE for text in (heading, *texts))]) + "\n"


def as_markdown():
    parts = (text for level, heading, texts in _WHOLE for text in (f"{'#' * level} {heading}", *texts))
    return "\n\n".join([f"# {TITLE}", *parts]) + "\n"


def html_body():
    return "\n".join(
        f"<h{level}>{heading}</h{level}>\n" + "\n".join(f"<p>{escape(text)}</p>" for text in texts)
        for level, heading, texts in _WHOLE
    )


def as_html():
    return f"<!doctype html><html lang=en><title>{TITLE} | Site</title><h1>{TITLE}</h1>\n{html_body()}</html>"


def as_printed_html(columns):
    authors = "".join(f"<div>{author}</div>" for author in AUTHORS)
    return f"""<!doctype html><meta charset=utf-8><style>
        @page {{ size: A4; margin: 25mm 20mm;
            @top-left {{ content: "{RUNNING_HEAD}"; font: 10pt serif }}
            @bottom-center {{ content: "Page " counter(page) " of " counter(pages); font: 10pt serif }} }}
        body {{ font: 10pt/1.25 serif }} h1 {{ font-size: 17pt; text-align: center }}
        h2 {{ font-size: 12pt }} h3 {{ font-size: 10pt }} h2, h3 {{ break-after: avoid }}
        header {{ display: flex; justify-content: space-around; margin-bottom: 2em; font-size: 11pt }}
        main {{ columns: {columns}; column-gap: 6mm; text-align: justify }}
        p {{ margin: 0 }} p + p {{ text-indent: 1.2em }}
        </style><h1>{TITLE}</h1><header>{authors}</header><main>{html_body()}</main>"""


def as_latex():
    body = "\n\n".join(
        f"\\{'sub' * (level - 2)}section{{{heading.partition(' ')[2]}}}\n" + "\n\n".join(texts)
        for level, heading, texts in SECTIONS
    )
    figure = (
        r"\begin{table}[t]\centering\begin{tabular}{lrr}Site & Depth & Days\\ Basin & 120 & 88\\"
        r"Trough & 210 & 91\end{tabular}\caption{The boreholes, and how long each was watched.}\end{table}"
    )
    body = body.replace("Survey 2 began at dawn.", rf"Survey 2 began at dawn.\footnote{{{FOOTNOTE}}}")
    body = body.replace("Survey 13 ", f"{figure}Survey 13 ")
    authors = r" \and ".join(author.replace(", ", r"\\") for author in AUTHORS)
    items = "\n".join(rf"\bibitem{{{number}}} {text}" for number, text in enumerate(REFERENCES))
    return rf"""\documentclass[twocolumn]{{article}}\pagestyle{{myheadings}}\markright{{{RUNNING_HEAD}}}
        \title{{{TITLE}}}\author{{{authors}}}\date{{}}\begin{{document}}\maketitle
        \begin{{abstract}}{ABSTRACT}\end{{abstract}}
        {body}
        \begin{{thebibliography}}{{9}}{items}\end{{thebibliography}}\end{{document}}"""


def as_groff():
    body = "\n".join(
        f".SH\n{heading}\n" + "\n".join(f".PP\n{text}" for text in texts) for _, heading, texts in SECTIONS
    )
    authors = "\n".join(f".AU\n{author}" for author in AUTHORS)
    references = "\n".join(f".XP\n{text}" for text in REFERENCES)
    return (
        f".ds LH {RUNNING_HEAD}\n.TL\n{TITLE}\n{authors}\n.AB\n{ABSTRACT}\n.AE\n.2C\n{body}\n"
        f".SH\nReferences\n{references}\n"
    )
