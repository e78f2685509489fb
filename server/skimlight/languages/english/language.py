"""Assemble the English `Language`."""

from functools import partial

import numpy as np

from skimlight.languages.english.cues import CUES
from skimlight.languages.english.definitions import definition_cues, refers_back
from skimlight.languages.english.normal_forms import normal_parts, other_singulars, singular
from skimlight.languages.english.noun_phrases import noun_phrases, other_phrases
from skimlight.languages.english.sentence_cues import sentence_cues
from skimlight.languages.english.wiki import WIKI
from skimlight.languages.english.word_lists import ABBREVIATIONS, STOP_WORDS, VAGUE_WORDS
from skimlight.languages.english.words import TOKEN, english_evidence, entry_of, kind_of
from skimlight.models.encoder import WordLlama
from skimlight.text.language import Language
from skimlight.text.sentences import sentence_starts
from skimlight.text.spelling import unaccented
from skimlight.text.tagger import FittedTagger

ENGLISH = Language(
    splitter=TOKEN,
    spaced=True,
    closers=frozenset("\"”’')]"),
    plain=unaccented,
    normal_parts=normal_parts,
    kind_of=kind_of,
    form_of=lambda _word, flags: flags,
    evidence=english_evidence,
    stop_words=STOP_WORDS,
    entry_of=entry_of,
    encoder=WordLlama(),
    code="en",
    name="English",
    stemmer="english",
    singular=singular,
    keying="singulars-1",
    tagger=FittedTagger("tagger"),
    weights_prefix="",
    favours_phrases=True,
    noun_phrases=noun_phrases,
    other_phrases=other_phrases,
    is_oblique=lambda _syntax, runs: np.zeros(len(runs), bool),
    definition_cues=definition_cues,
    refers_back=refers_back,
    sentence_cues=sentence_cues,
    other_singulars=other_singulars,
    sentence_starts=partial(sentence_starts, abbreviations=ABBREVIATIONS),
    vague_words=VAGUE_WORDS,
    cues=CUES,
    wiki=WIKI,
)
