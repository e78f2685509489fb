import pytest

import skimlight
from skimlight.document import Document, Section

ENGLISH = (
    "Generic functions are useful. A generic function's type is not a generic, function or class. "
    "The zombies studied two matrices at sea level, and the sea-level cat will catch them in C++."
)
GERMAN = "Die Kraft der Gezeiten ist groß. Mit den Gezeitenkraftwerken wird aus dem Meer Strom erzeugt."
RUSSIAN = "Приливная волна идёт вверх по реке. Высота приливной волны зависит от формы берега и от Луны."


@pytest.mark.parametrize(
    ("text", "term", "found"),
    [
        (ENGLISH, "generic function", ["Generic functions", "generic function"]),
        (ENGLISH, "matrix", ["matrices"]),
        (ENGLISH, "zombie", ["zombies"]),
        (ENGLISH, "Sea levels", ["sea level", "sea-level"]),
        (ENGLISH, "cats", ["cat"]),
        (ENGLISH, "qzx (c++", []),
        (GERMAN, "Gezeitenkraftwerk", ["Gezeitenkraftwerken"]),
        (RUSSIAN, "приливная волна", ["Приливная волна", "приливной волны"]),
    ],
)
def test_a_term_is_found_in_its_inflections_and_only_as_whole_words(text, term, found):
    document = Document((Section((text,)),), title=term)
    assert list(map(document.text_at, skimlight.find_uses(document, term).spans)) == found
