"""Each language's way to introduce a subject."""

import pytest

from skimlight.languages.namings import naming_of

# A thing with its other name, and then a work.
OPENINGS = {
    "de": ("Kochsalz oder Speisesalz ist ein Gewürz.", "Speisesalz", "Salz ist ein deutscher Spielfilm."),
    "fr": ("Le sel, aussi appelé halite, est un minéral.", "halite", "Sel est un film belge."),
    "es": ("La sal, también llamada halita, es un mineral.", "halita", "Sal es una película chilena."),
    "pt": ("O sal ou halita é um mineral.", "halita", "Sal é um filme português."),
    "it": ("Il sale, detto anche salgemma, è un minerale.", "salgemma", "Sale è un film del 1990."),
    "nl": ("Zout, ook wel haliet genoemd, is een mineraal.", "haliet", "Zout is een Vlaamse speelfilm."),
    "pl": ("Sól, inaczej halit – minerał.", "halit", "Sól – polski film z 1990 roku."),
    "ru": ("Соль, или галит — минерал.", "галит", "Соль — советский фильм."),
    "zh": ("食盐，又称餐桌盐，是一种调味品。", "餐桌盐", "《盐》是一部美国电影。"),
    "ja": ("塩または食塩は、調味料である。", "食塩", "『塩』は、日本の映画である。"),
}


@pytest.mark.parametrize("code", OPENINGS)
def test_an_opening_gives_other_names_and_tells_a_work_from_a_thing(code: str) -> None:
    naming, (thing, other_name, work) = naming_of(code), OPENINGS[code]
    subject, description = naming.copula.split(thing, maxsplit=1)
    assert other_name in [name.strip() for name in naming.between_names.split(subject)]
    assert not naming.work.match(description)
    assert naming.work.match(naming.copula.split(work, maxsplit=1)[1])
