"""A tiny encyclopedia and a page to read with it, both written for these tests."""

from skimlight.document import Document, Section
from skimlight.document.article import Article


def article(title, *paragraphs, aliases=()):
    return Article(title, (Section(paragraphs, level=1),), f"https://en.wikipedia.org/wiki/{title}", aliases)


ARTICLES = [
    article(
        "Glacier",
        "A glacier is a large body of ice that creeps downhill under its own weight.",
        "Glaciers carve valleys and leave a moraine behind. Meltwater from a glacier feeds rivers.",
        aliases=("Ice river",),
    ),
    article(
        "Moraine",
        "A moraine is a ridge of rock debris left by a glacier. Moraines show where the ice stopped.",
    ),
    article(
        "Ice age", "An ice age is a long cold period in which ice sheets and glaciers spread over the land."
    ),
    article(
        "Ice sheet",
        "An ice sheet is a glacier that covers a continent. Snow feeds the ice sheet in an ice age.",
    ),
    article("Fjord", "A fjord is a deep inlet of the sea in a valley that a glacier carved out of rock."),
    article(
        "Sea level", "Sea level is the mean height of the ocean. Meltwater from ice sheets raises sea level."
    ),
    article("Volcano", "A volcano is an opening in the crust where magma, ash and gas escape as lava."),
    article("Magma", "Magma is molten rock beneath the crust. It erupts from a volcano as lava."),
    article("Mercury (planet)", "Mercury is the smallest planet, and its orbit lies closest to the Sun."),
    article("Mercury (element)", "Mercury is a poisonous liquid metal, once used in thermometers."),
    article("Bread", "Bread is a food baked from flour, water and yeast. Bakers knead the dough."),
]

PAGE = Document(
    (
        Section(
            ("A glacier is a slow river of ice. Glaciers shape mountains and store fresh water.",), level=1
        ),
        Section(
            (
                "Snow piles up on high ground every winter. Old snow is pressed into firn, and deep firn "
                "loses its air bubbles. Heavy snowfall and cool summers speed up the compaction of snow.",
            ),
            "Formation",
        ),
        Section((), "Landforms"),
        Section(
            (
                "A moraine is a ridge of rock debris. The terminal moraine marks the furthest reach of the "
                "glacier, and boulders in a moraine can come from distant cliffs.",
            ),
            "Deposits",
            3,
        ),
        Section(
            ("A fjord forms where the sea floods a carved valley. Norway has many deep fjords.",), "Coasts", 3
        ),
        Section(
            (
                "Global warming shrinks ice sheets. Their meltwater raises sea level, and a higher sea level "
                "threatens coastal cities. Meltwater also slows ocean currents.",
            ),
            "Climate",
        ),
        Section((), "References"),
    ),
    title="Glacier",
)


def paragraphs(*texts, title=""):
    return Document((Section(texts, level=1),), title)
