"""English, as one value."""

from pathlib import Path

from skimlight.languages.english.cues import CUES
from skimlight.languages.english.definitions import definition_cues, refers_back
from skimlight.languages.english.normal_forms import normal_parts, other_singulars, singular
from skimlight.languages.english.noun_phrases import noun_phrases, other_phrases
from skimlight.languages.english.sentence_cues import sentence_cues
from skimlight.languages.english.wiki import WIKI
from skimlight.languages.english.word_lists import ABBREVIATIONS, STOP_WORDS, VAGUE_WORDS
from skimlight.languages.english.words import TOKEN, english_evidence, kind_of
from skimlight.models.encoder import WordLlama
from skimlight.text.language import Language

ENGLISH = Language(
    token_pattern=TOKEN,
    normal_parts=normal_parts,
    kind_of=kind_of,
    evidence=english_evidence,
    stop_words=STOP_WORDS,
    lexicon_file=Path(__file__).with_name("lexicon.tsv"),
    encoder=WordLlama(),
    code="en",
    name="English",
    stemmer="english",
    singular=singular,
    tagger="tagger",
    wording="wording",
    noun_phrases=noun_phrases,
    other_phrases=other_phrases,
    definition_cues=definition_cues,
    refers_back=refers_back,
    sentence_cues=sentence_cues,
    other_singulars=other_singulars,
    abbreviations=ABBREVIATIONS,
    vague_words=VAGUE_WORDS,
    cues=CUES,
    wiki=WIKI,
)
