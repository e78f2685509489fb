"""A tiny dictionary written for the tests: as Skimlight stores one, and in WordNet's own format."""

import io
import zipfile
from collections import Counter, defaultdict

from skimlight.dictionary.store import Contents, Entry, dictionary_path, write_dictionary
from skimlight.runtime.home import private_folder

SENSES = [
    ("hoof", "noun", "the horny foot of a horse or a cow"),
    ("lifetime", "noun", "the period for which something exists or can be used"),
    ("bank", "noun", "a firm that keeps money, pays interest and makes loans"),
    ("bank", "noun", "the sloping land beside a river or a stream"),
    ("ice age", "noun", "a long cold period"),
    ("bank", "verb", "tilt an aircraft as it turns"),
    ("ubiquitous", "adjective", "found everywhere at once"),
    ("slowly", "adverb", "at a low speed"),
]
_FILES = {"noun": ("noun", "n"), "verb": ("verb", "v"), "adjective": ("adj", "a"), "adverb": ("adv", "r")}
_NOTICE = "  1 Written for Skimlight's tests.  \n"


def store_dictionary(senses=SENSES):
    ranks, entries = Counter(), []
    for word, part, text in senses:
        entries.append(Entry(word, part, ranks[word, part], 0, text, word, False))
        ranks[word, part] += 1
    private_folder(dictionary_path().parent)
    contents = Contents("", entries, [("hooves", "noun", "hoof")], [("s", "noun", "")])
    write_dictionary(contents, dictionary_path())


def package():
    """The bytes of a wordnet.zip."""
    files = {"lexnames": "00\tall\t1\n", "cntlist.rev": "bank%1:00:00:: 1 9\n", "index.sense": ""}
    for part, (file, letter) in _FILES.items():
        data, places = _NOTICE, defaultdict(list)
        for word, text in ((word.replace(" ", "_"), text) for word, its, text in SENSES if its == part):
            places[word].append(f"{len(data):08}")
            data += (
                f'{len(data):08} 00 {letter} 01 {word} {len(places[word]) - 1} 000 | {text}; "an example"  \n'
            )
        index = (f"{w} {letter} {len(p)} 0 {len(p)} 0 {' '.join(p)}\n" for w, p in sorted(places.items()))
        files |= {f"data.{file}": data, f"index.{file}": "".join(index), f"{file}.exc": ""}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.mkdir("wordnet")
        for name, text in (files | {"noun.exc": "hooves hoof\n"}).items():
            archive.writestr(f"wordnet/{name}", text)
    return content.getvalue()
