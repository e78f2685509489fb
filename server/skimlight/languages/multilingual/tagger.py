"""Tag parts of speech by rule, from a word's class, its neighbours and its other uses on the page."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, is_any_of, shifted
from skimlight.languages.multilingual.config import (
    CLASSES,
    MARK,
    SMALL_WORD,
    LanguageConfig,
    SmallWords,
    WordClass,
)
from skimlight.models.scorer import chance
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Tokens
from skimlight.text.words import ACRONYM, CAPITAL, CONTENT, LETTER, LOWER, NUMBER, STOP, WORD

# Log odds of a verb: a prior for each word class, and what each neighbour adds.
_PRIORS = {
    WordClass.VERB: 4.0,
    WordClass.INFINITIVE: 2.0,
    WordClass.LIKELY_VERB: 0.5,
    WordClass.DOUBTFUL_VERB: -1.0,
    WordClass.VERBAL_NOUN: -1.0,
    WordClass.PARTICIPLE: -1.0,
    WordClass.PLAIN: -3.0,
}
_PRIOR_OF = np.full(CLASSES, -6.0)
_PRIOR_OF[list(_PRIORS)] = list(_PRIORS.values())
_AFTER_DETERMINER, _AFTER_PREPOSITION, _BEFORE_OF = -5.0, -3.0, -1.0
_AFTER_SUBJECT, _BEFORE_OBJECT, _BEFORE_VERBAL = 2.2, 1.2, 5.0
_AFTER_NOUN = 1.0
_ELSEWHERE = 0.8
_UNIT_SHARE, _LONGEST_SYMBOL = 0.7, 4
# Where nouns have capitals, an adjective is known by agreeing with its noun.
_AGREEING = ("e", "en", "er", "es", "em")


def in_class(tokens: Tokens, *classes: SmallWords) -> Bools:
    """Mark the stop words of these classes."""
    wanted = np.zeros(CLASSES, bool)
    wanted[[SMALL_WORD[name] for name in classes]] = True
    found: Bools = wanted[tokens.words["rank"]][tokens.word] & ~tokens.has(CONTENT)
    return found


def _share_by_word(words: Ints, values: Floats | Bools, counted: Bools) -> Floats:
    """For each token, the mean of `values` over the counted uses of its word."""
    means: Floats = np.bincount(words, values * counted) / np.maximum(np.bincount(words, counted), 1)
    return means[words]


@dataclass(frozen=True, eq=False)
class RuleTagger:
    config: LanguageConfig
    sentence_starts: Callable[[Tokens], Bools]
    meanings = np.zeros((CLASSES, 1), np.float32)

    def __call__(self, tokens: Tokens, in_heading: Bools, /) -> tuple[Ints, Floats]:
        kind, content = tokens.words["rank"][tokens.word], tokens.has(CONTENT)
        after_mark = ~shifted(tokens.has(WORD) | tokens.among(",", "."), -1)
        forced = self.sentence_starts(tokens) | in_heading | after_mark
        name = content & (_is_name(tokens, forced) | (kind == WordClass.NAME))
        if self.config.genitive:
            # "Солнечная система" begins with an adjective, capital or not.
            name &= ~(
                is_any_of(kind, (WordClass.ADJECTIVE, WordClass.MAYBE_ADJECTIVE))
                & shifted(content & ~name, 1)
            )
        # A capitalised stop word may begin a name: "La Haye".
        name |= tokens.has(STOP) & tokens.has(CAPITAL) & ~forced & shifted(name, 1)
        noun = name | (content & self._is_capital_noun(tokens, kind, forced))
        context = self._unspaced_context if self.config.segmenter else self._context
        verb_chance = chance(_PRIOR_OF[kind] + context(tokens, kind)) * (content & ~noun)
        nominal = content & (noun | (verb_chance < 0.5)) & ~self._is_adverb_or_unit(tokens, kind, noun)
        modifies = nominal & ~noun & self._modifies(tokens, kind, nominal)
        # Where nouns have capitals, no other word is one.
        is_noun = nominal & (noun if self.config.capital_nouns else ~modifies)
        tags = np.select(
            [
                name & (nominal | ~content),
                is_noun & (kind == WordClass.VERBAL_NOUN),
                is_noun,
                modifies & (kind == WordClass.PARTICIPLE),
                modifies,
            ],
            [Tag.NAME, Tag.GERUND, Tag.NOUN, Tag.MODIFYING_VERB, Tag.ADJECTIVE],
            np.where((verb_chance >= 0.5) | self._is_small_verb(tokens, kind), Tag.VERB, Tag.OTHER),
        )
        return tags.astype(np.int8), verb_chance.astype(np.float32)

    def _is_small_verb(self, tokens: Tokens, kind: Ints) -> Bools:
        """Mark stop words that are verbs, and the dash that serves as 'is' in Russian and Polish."""
        is_copula = (kind == MARK["-"]) & self.config.genitive
        found: Bools = is_copula | in_class(
            tokens, "is", "auxiliary", "verbal", "called", "named", "means", "said"
        )
        return found

    def _is_capital_noun(self, tokens: Tokens, kind: Ints, forced: Bools) -> Bools:
        if not self.config.capital_nouns:
            return np.zeros(len(tokens), bool)
        capital = tokens.has(CONTENT) & ~tokens.has(LOWER)
        _, concept = np.unique(tokens.words["key"], return_inverse=True)
        usually_lower = _share_by_word(concept[tokens.word], ~capital, ~forced) > 0.5
        leads = is_any_of(kind, (WordClass.ADJECTIVE, WordClass.PARTICIPLE)) & shifted(capital, 1)
        is_noun: Bools = capital & ~leads & ~(forced & (usually_lower | (kind == WordClass.ADVERB)))
        return is_noun

    def _is_adverb_or_unit(self, tokens: Tokens, kind: Ints, noun: Bools) -> Bools:
        """Mark adverbs, and units that follow numbers. An article shows that 'le traitement' is a noun."""
        is_adverb = (kind == WordClass.ADVERB) & ~noun
        if self.config.head == "first":
            determined = shifted(in_class(tokens, "the", "a", "this", "of"), -1)
            is_adverb &= _share_by_word(tokens.word, determined, is_adverb) == 0
        counted = shifted(tokens.has(NUMBER), -1)
        if self.config.segmenter:
            counts = counted & tokens.has(LETTER)
        else:
            is_usual = _share_by_word(tokens.word, counted, tokens.has(CONTENT)) > _UNIT_SHARE
            is_short = tokens.ends - tokens.starts <= _LONGEST_SYMBOL
            counts = counted & is_usual & (is_short | (np.bincount(tokens.word)[tokens.word] > 1))
        is_aside: Bools = is_adverb | counts
        return is_aside

    def _unspaced_context(self, tokens: Tokens, kind: Ints) -> Floats:
        """Return the log odds of a verb that its neighbours add in Chinese and Japanese."""
        after_subject = shifted(in_class(tokens, "auxiliary", "pronoun", "we", "also"), -1)
        before_particle = shifted(in_class(tokens, "of", "is", "preposition"), 1)
        odds: Floats = (
            _BEFORE_VERBAL * shifted(in_class(tokens, "verbal"), 1)
            + _AFTER_SUBJECT * (after_subject & (kind == WordClass.VERBAL_NOUN))
            + _BEFORE_OF * (before_particle & (kind != WordClass.VERB))
        )
        return odds

    def _context(self, tokens: Tokens, kind: Ints) -> Floats:
        """Return the log odds of a verb that a word's neighbours add, here and at its other uses."""
        determiner, preposition = in_class(tokens, "the", "a"), in_class(tokens, "of", "in", "preposition")
        is_participle = kind == WordClass.PARTICIPLE
        context = (
            _AFTER_DETERMINER * shifted(determiner | tokens.has(NUMBER), -1)
            + _AFTER_PREPOSITION * (shifted(preposition, -1) & (kind != WordClass.INFINITIVE))
            + _AFTER_PREPOSITION / 2 * shifted(in_class(tokens, "this"), -1)
            + _BEFORE_OF * shifted(in_class(tokens, "of"), 1)
            + _AFTER_SUBJECT * shifted(in_class(tokens, "auxiliary", "pronoun", "we", "you", "which"), -1)
            + _AFTER_SUBJECT * (shifted(in_class(tokens, "is"), -1) & is_participle)
            + _BEFORE_OBJECT * shifted(determiner | in_class(tokens, "which", "as"), 1)
            + _BEFORE_OBJECT * (shifted(in_class(tokens, "in", "preposition"), 1) & is_participle)
        )
        is_finite = is_any_of(kind, (WordClass.LIKELY_VERB, WordClass.DOUBTFUL_VERB))
        if self.config.capital_nouns:
            context += _AFTER_NOUN * (is_finite & ~shifted(tokens.has(CONTENT) & ~tokens.has(LOWER), 1))
        elif self.config.head == "first":
            context += _AFTER_NOUN * (is_finite & shifted(tokens.has(CONTENT), -1))
        else:
            context += _AFTER_PREPOSITION / 2 * shifted(kind == WordClass.ADJECTIVE, -1)
        elsewhere = _share_by_word(tokens.word, context, np.ones(len(tokens), bool))
        odds: Floats = context + _ELSEWHERE * elsewhere
        return odds

    def _modifies(self, tokens: Tokens, kind: Ints, nominal: Bools) -> Bools:
        """Which words of a noun phrase are not nouns."""
        follows, precedes = shifted(nominal, -1), shifted(nominal, 1)
        describes = is_any_of(kind, (WordClass.ADJECTIVE, WordClass.PARTICIPLE))
        introduced = shifted(in_class(tokens, "the", "a", "this", "of", "in", "preposition"), -1)
        if self.config.capital_nouns:
            is_inflected = np.array([word.endswith(_AGREEING) for word in tokens.spellings])
            modifies = is_inflected[tokens.word] & precedes
        elif self.config.head == "first":
            # "el mercado" and "los animales" only look like adjectives; "negro" in "agujero negro" does not.
            ever_a_noun = _share_by_word(tokens.word, introduced & ~precedes, nominal) > 0
            ever_leads = _share_by_word(tokens.word, introduced, nominal) > 0
            before_noun = shifted(nominal & (kind == WordClass.NOUN), 1)
            modifies = np.where(
                follows & ~shifted(describes & introduced & before_noun, -1),
                describes | ((kind != WordClass.NOUN) & ~ever_leads),
                describes & (before_noun | ~(introduced | ever_a_noun)),
            )
        else:
            stands_alone = introduced & ~precedes & (not self.config.genitive and not self.config.segmenter)
            beside_noun = precedes | (follows & (self.config.head == "either"))
            modifies = (describes & ~stands_alone) | ((kind == WordClass.MAYBE_ADJECTIVE) & beside_noun)
        return np.asarray(modifies, bool)


def _is_name(tokens: Tokens, forced: Bools) -> Bools:
    """Mark the names. Where position forces a capital, the word's other uses or the next word decide."""
    capital = tokens.has(CAPITAL) & tokens.has(CONTENT)
    _, concept = np.unique(tokens.words["key"], return_inverse=True)
    lean = _share_by_word(concept[tokens.word], 2.0 * capital - 1, ~forced)
    leads = (lean == 0) & shifted(capital & ~forced, 1)
    is_name: Bools = tokens.has(ACRONYM) | (capital & np.where(forced, (lean > 0) | leads, lean > -0.5))
    return is_name
