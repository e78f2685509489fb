"""Write each row's frequencies, and the pairs of Chinese characters, from the wordfreq package.

Stored vectors are weighted by them, so a change needs a new name for the encoder.
"""

import gzip
import lzma
import math
from collections import Counter, defaultdict
from pathlib import Path

import msgspec
import wordfreq

from harness.corpora import BUILD
from skimlight.languages.neutral.hanzi import PAIRS_FILE
from skimlight.languages.neutral.row import FOLDER, read_row
from skimlight.languages.neutral.splitters import UNSPACED
from skimlight.languages.neutral.words import Words
from skimlight.languages.registry import NAMES

ENGLISH_ROW, ENGLISH_FREQUENCIES = Path(__file__).with_name("english_row.toml"), BUILD / "en.txt.xz"
STEMS, JAPANESE_WORDS = 40_000, 70_000
VERB_SHARES = (0, 0.015, 0.08)


def write_frequencies(code: str, words: Words) -> None:
    uses, as_verb = Counter[str](), Counter[str]()
    for word, share in wordfreq.get_frequency_dict(code).items():
        if word.isalpha() and (words.row.stemmer or UNSPACED.match(word)):
            uses[words.stem(word)] += share
            as_verb[words.stem(word)] += share * (words.ending_of(word) == "verb")
    lines = defaultdict(list)
    for stem, share in uses.most_common(JAPANESE_WORDS if words.row.segmenter == "unigram" else STEMS):
        verb_share = max(least for least in VERB_SHARES if as_verb[stem] / share >= least)
        lines[round(5 * math.log10(share * 1e9)) / 5, verb_share * bool(words.row.stemmer)].append(stem)
    text = "".join(f"{z} {v:g} {' '.join(sorted(stems))}\n" for (z, v), stems in sorted(lines.items()))
    words.frequency_file.write_bytes(lzma.compress(text.encode(), preset=9))


def write_pairs() -> None:
    packed = gzip.decompress((Path(wordfreq.DATA_PATH) / "_chinese_mapping.msgpack.gz").read_bytes())
    pairs = {chr(old): new for old, new in sorted(msgspec.msgpack.decode(packed).items()) if old <= 0xFFFF}
    PAIRS_FILE.write_text(f"{''.join(pairs)}\n{''.join(pairs.values())}\n", "utf-8", newline="\n")


if __name__ == "__main__":
    write_pairs()
    write_frequencies("en", Words(read_row(ENGLISH_ROW), ENGLISH_FREQUENCIES))
    for code in NAMES.keys() - {"en"}:
        write_frequencies(code, Words(read_row(FOLDER / f"{code}.toml"), FOLDER / f"{code}.txt.xz"))
