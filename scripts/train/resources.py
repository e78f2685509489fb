"""Build what training reads besides the data folder: two indexes of Wikipedia, and the dictionary."""

import shutil

import nltk

from scripts.harness.corpora import BUILD
from scripts.harness.indexes import knowledge
from scripts.harness.mentions import use_dictionary
from skimlight.dictionary.wordnet import nltk_copy


def build_indexes() -> None:
    for level in ("shared", "simple"):
        shutil.rmtree(BUILD / "homes" / level, ignore_errors=True)
        knowledge(level)


def build_dictionary() -> None:
    if not nltk_copy(BUILD):
        nltk.download("wordnet", str(BUILD), raise_on_error=True)
    shutil.rmtree(BUILD / "homes" / "wordnet", ignore_errors=True)
    use_dictionary()
