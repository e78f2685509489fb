"""Build a `Language` from a language config."""

from functools import partial
from pathlib import Path

from skimlight.languages.multilingual import cues
from skimlight.languages.multilingual.config import LanguageConfig
from skimlight.languages.multilingual.encoder import Spellings
from skimlight.languages.multilingual.noun_phrases import noun_phrases, other_phrases
from skimlight.languages.multilingual.sentences import SentenceSplitter
from skimlight.languages.multilingual.splitters import (
    Segmenter,
    chinese_words,
    likeliest_words,
    token_pattern,
)
from skimlight.languages.multilingual.tagger import RuleTagger
from skimlight.languages.multilingual.words import Words
from skimlight.text.language import Language
from skimlight.text.vocabulary import Splitter
from skimlight.text.wiki_style import WikiStyle


def language_from(
    code: str, name: str, config: LanguageConfig, frequency_file: Path, wiki: WikiStyle
) -> Language:
    words, sentence_starts = Words(config, frequency_file), SentenceSplitter(code, config)
    return Language(
        splitter=_splitter(words),
        spaced=not config.segmenter,
        closers=frozenset(config.closers + "\"')]"),
        plain=words.plain,
        normal_parts=words.normal_parts,
        kind_of=words.kind_of,
        form_of=words.form_of,
        evidence=words.evidence,
        stop_words=frozenset(words.small_words),
        entry_of=words.entry_of,
        encoder=Spellings(words),
        code=code,
        name=name,
        stemmer=config.stemmer,
        singular=lambda word: word,
        keying="inflections-1",
        tagger=RuleTagger(config, sentence_starts),
        weights_prefix="multilingual-",
        favours_phrases=False,
        noun_phrases=partial(noun_phrases, config),
        other_phrases=partial(other_phrases, config),
        is_oblique=partial(cues.is_oblique, config),
        definition_cues=cues.definition_cues,
        refers_back=cues.refers_back,
        sentence_cues=cues.sentence_cues,
        other_singulars=words.other_singulars,
        sentence_starts=sentence_starts,
        vague_words=frozenset(config.vague.split()),
        cues=cues.word_cues(config),
        wiki=wiki,
        respelled=words.respelled if config.spellings else None,
    )


def _splitter(words: Words) -> Splitter:
    pattern = token_pattern(words.config)
    match words.config.segmenter:
        case "jieba":
            return Segmenter(pattern, chinese_words)
        case "unigram":
            return Segmenter(
                pattern, partial(likeliest_words, words.frequency_file, frozenset(words.small_words))
            )
        case _:
            return pattern
