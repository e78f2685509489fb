"""Write each language's frequencies, and the pairs of Chinese characters, from the wordfreq package.

Stored vectors are weighted by them, so a change needs a new name for the encoder.
"""

import gzip
import lzma
import math
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

import msgspec

from scripts.harness.corpora import BUILD
from skimlight.languages.multilingual.config import FOLDER, read_config
from skimlight.languages.multilingual.splitters import UNSPACED
from skimlight.languages.multilingual.tables import PAIRS_FILE
from skimlight.languages.multilingual.words import DOUBTFUL_VERB, LIKELY_VERB, Words
from skimlight.languages.registry import NAMES

ENGLISH_CONFIG, ENGLISH_FREQUENCIES = Path(__file__).with_name("english_config.toml"), BUILD / "en.txt.xz"
STEMS, JAPANESE_WORDS = 40_000, 70_000
COMMON_STEMS = 3000


def write_frequencies(code: str, words: Words) -> None:
    import wordfreq

    uses, sure, possible = Counter[str](), Counter[str](), Counter[str]()
    for word, share in wordfreq.get_frequency_dict(code).items():
        if word.isalpha() and (words.config.stemmer or UNSPACED.match(word)):
            stem, ending = words.stem(word), words.config.stemmer and words.ending_of(word)
            uses[stem] += share
            sure[stem] += share * (ending == "verb")
            possible[stem] += share * (ending in ("verb", "infinitive", "maybe_verb", None))
    shares = {stem: sure[stem] / possible[stem] for stem in uses if sure[stem]}
    usual = median([shares[s] for s, _ in uses.most_common(COMMON_STEMS) if shares.get(s, 0) > 0.02] or [1])
    lines = defaultdict(list)
    for stem, share in uses.most_common(JAPANESE_WORDS if words.config.segmenter == "unigram" else STEMS):
        verbness = max(n for n in (0, DOUBTFUL_VERB, LIKELY_VERB) if shares.get(stem, 0) >= n * usual)
        lines[round(5 * math.log10(share * 1e9)) / 5, verbness].append(stem)
    text = "".join(f"{z} {v:g} {' '.join(sorted(stems))}\n" for (z, v), stems in sorted(lines.items()))
    words.frequency_file.write_bytes(lzma.compress(text.encode(), preset=9))


def write_pairs() -> None:
    import wordfreq

    packed = gzip.decompress((Path(wordfreq.DATA_PATH) / "_chinese_mapping.msgpack.gz").read_bytes())
    pairs = {chr(old): new for old, new in sorted(msgspec.msgpack.decode(packed).items()) if old <= 0xFFFF}
    PAIRS_FILE.write_text(f"{''.join(pairs)}\n{''.join(pairs.values())}\n", "utf-8", newline="\n")


def train() -> None:
    write_pairs()
    write_frequencies("en", Words(read_config(ENGLISH_CONFIG), ENGLISH_FREQUENCIES))
    for code in NAMES.keys() - {"en"}:
        write_frequencies(code, Words(read_config(FOLDER / f"{code}.toml"), FOLDER / f"{code}.txt.xz"))
