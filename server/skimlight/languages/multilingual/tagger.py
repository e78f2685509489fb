"""Parts of speech from a word's look, the small words beside it, and how the rest of the page uses it."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, is_any_of, shifted
from skimlight.languages.multilingual.classes import CLASSES, MARK, SMALL_WORD, Look
from skimlight.languages.multilingual.config import LanguageConfig, SmallWords
from skimlight.models.scorer import chance
from skimlight.text.sentences import sentence_starts
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Tokens
from skimlight.text.words import ACRONYM, CAPITAL, CONTENT, LETTER, LOWER, NUMBER, STOP, WORD

# Log odds of a verb: from the look alone, and what each neighbour adds.
_PRIORS = {
    Look.VERB: 4.0,
    Look.INFINITIVE: 2.0,
    Look.LIKELY_VERB: 0.5,
    Look.DOUBTFUL_VERB: -1.0,
    Look.VERBAL_NOUN: -1.0,
    Look.PARTICIPLE: -1.0,
    Look.PLAIN: -3.0,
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
    row: LanguageConfig
    meanings = np.zeros((CLASSES, 1), np.float32)

    def __call__(self, tokens: Tokens, in_heading: Bools, /) -> tuple[Ints, Floats]:
        look, content = tokens.words["rank"][tokens.word], tokens.has(CONTENT)
        forced = sentence_starts(tokens) | in_heading | ~shifted(tokens.has(WORD) | tokens.among(","), -1)
        name = content & (_is_name(tokens, forced) | (look == Look.NAME))
        if self.row.genitive:
            # "Солнечная система" begins with an adjective, capital or not.
            name &= ~(is_any_of(look, (Look.ADJECTIVE, Look.MAYBE_ADJECTIVE)) & shifted(content & ~name, 1))
        # "Entre Ríos", "La Haye".
        name |= tokens.has(STOP) & tokens.has(CAPITAL) & ~forced & shifted(name, 1)
        noun = name | (content & self._is_capital_noun(tokens, look, forced))
        context = self._unspaced_context if self.row.segmenter else self._context
        verb_chance = chance(_PRIOR_OF[look] + context(tokens, look)) * (content & ~noun)
        nominal = content & (noun | (verb_chance < 0.5)) & ~self._is_aside(tokens, look, noun)
        modifies = nominal & ~noun & self._modifies(tokens, look, nominal)
        # Where nouns have capitals, no other word is one.
        is_noun = nominal & (noun if self.row.capital_nouns else ~modifies)
        tags = np.select(
            [
                name & (nominal | ~content),
                is_noun & (look == Look.VERBAL_NOUN),
                is_noun,
                modifies & (look == Look.PARTICIPLE),
                modifies,
            ],
            [Tag.NAME, Tag.GERUND, Tag.NOUN, Tag.MODIFYING_VERB, Tag.ADJECTIVE],
            np.where((verb_chance >= 0.5) | self._is_small_verb(tokens, look), Tag.VERB, Tag.OTHER),
        )
        return tags.astype(np.int8), verb_chance.astype(np.float32)

    def _is_small_verb(self, tokens: Tokens, look: Ints) -> Bools:
        """In Russian and Polish a dash may be a sentence's only verb."""
        is_copula = (look == MARK["-"]) & self.row.genitive
        found: Bools = is_copula | in_class(
            tokens, "is", "auxiliary", "verbal", "called", "named", "means", "said"
        )
        return found

    def _is_capital_noun(self, tokens: Tokens, look: Ints, forced: Bools) -> Bools:
        if not self.row.capital_nouns:
            return np.zeros(len(tokens), bool)
        capital = tokens.has(CONTENT) & ~tokens.has(LOWER)
        _, concept = np.unique(tokens.words["key"], return_inverse=True)
        usually_lower = _share_by_word(concept[tokens.word], ~capital, ~forced) > 0.5
        leads = is_any_of(look, (Look.ADJECTIVE, Look.PARTICIPLE)) & shifted(capital, 1)
        is_noun: Bools = capital & ~leads & ~(forced & (usually_lower | (look == Look.ADVERB)))
        return is_noun

    def _is_aside(self, tokens: Tokens, look: Ints, noun: Bools) -> Bools:
        """Adverbs, though 'le traitement' only looks like one, and the units that follow numbers."""
        is_adverb = (look == Look.ADVERB) & ~noun
        if self.row.head == "first":
            determined = shifted(in_class(tokens, "the", "a", "this", "of"), -1)
            is_adverb &= _share_by_word(tokens.word, determined, is_adverb) == 0
        counted = shifted(tokens.has(NUMBER), -1)
        if self.row.segmenter:
            counts = counted & tokens.has(LETTER)
        else:
            is_usual = _share_by_word(tokens.word, counted, tokens.has(CONTENT)) > _UNIT_SHARE
            is_short = tokens.ends - tokens.starts <= _LONGEST_SYMBOL
            counts = counted & is_usual & (is_short | (np.bincount(tokens.word)[tokens.word] > 1))
        is_aside: Bools = is_adverb | counts
        return is_aside

    def _unspaced_context(self, tokens: Tokens, look: Ints) -> Floats:
        """In Chinese and Japanese the telling words mostly come after."""
        after_subject = shifted(in_class(tokens, "auxiliary", "pronoun", "we", "also"), -1)
        before_particle = shifted(in_class(tokens, "of", "is", "preposition"), 1)
        odds: Floats = (
            _BEFORE_VERBAL * shifted(in_class(tokens, "verbal"), 1)
            + _AFTER_SUBJECT * (after_subject & (look == Look.VERBAL_NOUN))
            + _BEFORE_OF * (before_particle & (look != Look.VERB))
        )
        return odds

    def _context(self, tokens: Tokens, look: Ints) -> Floats:
        determiner, preposition = in_class(tokens, "the", "a"), in_class(tokens, "of", "in", "preposition")
        is_participle = look == Look.PARTICIPLE
        context = (
            _AFTER_DETERMINER * shifted(determiner | tokens.has(NUMBER), -1)
            + _AFTER_PREPOSITION * (shifted(preposition, -1) & (look != Look.INFINITIVE))
            + _AFTER_PREPOSITION / 2 * shifted(in_class(tokens, "this"), -1)
            + _BEFORE_OF * shifted(in_class(tokens, "of"), 1)
            + _AFTER_SUBJECT * shifted(in_class(tokens, "auxiliary", "pronoun", "we", "you", "which"), -1)
            + _AFTER_SUBJECT * (shifted(in_class(tokens, "is"), -1) & is_participle)
            + _BEFORE_OBJECT * shifted(determiner | in_class(tokens, "which", "as"), 1)
            + _BEFORE_OBJECT * (shifted(in_class(tokens, "in", "preposition"), 1) & is_participle)
        )
        is_finite = is_any_of(look, (Look.LIKELY_VERB, Look.DOUBTFUL_VERB))
        if self.row.capital_nouns:
            context += _AFTER_NOUN * (is_finite & ~shifted(tokens.has(CONTENT) & ~tokens.has(LOWER), 1))
        elif self.row.head == "first":
            context += _AFTER_NOUN * (is_finite & shifted(tokens.has(CONTENT), -1))
        else:
            context += _AFTER_PREPOSITION / 2 * shifted(look == Look.ADJECTIVE, -1)
        elsewhere = _share_by_word(tokens.word, context, np.ones(len(tokens), bool))
        odds: Floats = context + _ELSEWHERE * elsewhere
        return odds

    def _modifies(self, tokens: Tokens, look: Ints, nominal: Bools) -> Bools:
        """Which words of a noun phrase are not nouns."""
        follows, precedes = shifted(nominal, -1), shifted(nominal, 1)
        describes = is_any_of(look, (Look.ADJECTIVE, Look.PARTICIPLE))
        introduced = shifted(in_class(tokens, "the", "a", "this", "of", "in", "preposition"), -1)
        if self.row.capital_nouns:
            is_inflected = np.array([word.endswith(_AGREEING) for word in tokens.spellings])
            modifies = is_inflected[tokens.word] & precedes
        elif self.row.head == "first":
            # "el mercado" and "los animales" only look like adjectives; "negro" in "agujero negro" does not.
            ever_a_noun = _share_by_word(tokens.word, introduced & ~precedes, nominal) > 0
            ever_leads = _share_by_word(tokens.word, introduced, nominal) > 0
            before_noun = shifted(nominal & (look == Look.NOUN), 1)
            modifies = np.where(
                follows & ~shifted(describes & introduced & before_noun, -1),
                describes | ((look != Look.NOUN) & ~ever_leads),
                describes & (before_noun | ~(introduced | ever_a_noun)),
            )
        else:
            stands_alone = introduced & ~precedes & (not self.row.genitive and not self.row.segmenter)
            beside_noun = precedes | (follows & (self.row.head == "either"))
            modifies = (describes & ~stands_alone) | ((look == Look.MAYBE_ADJECTIVE) & beside_noun)
        return np.asarray(modifies, bool)


def _is_name(tokens: Tokens, forced: Bools) -> Bools:
    """Where a capital is forced, the word's other uses decide, or else the word after it."""
    capital = tokens.has(CAPITAL) & tokens.has(CONTENT)
    _, concept = np.unique(tokens.words["key"], return_inverse=True)
    lean = _share_by_word(concept[tokens.word], 2.0 * capital - 1, ~forced)
    leads = (lean == 0) & shifted(capital & ~forced, 1)
    is_name: Bools = tokens.has(ACRONYM) | (capital & np.where(forced, (lean > 0) | leads, lean > -0.5))
    return is_name
