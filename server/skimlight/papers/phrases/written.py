"""The `paper` method: the published ranking, restricted to word sets that occur as noun phrases."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, best_first, group_sum, run_starts
from skimlight.page.evidence import Evidence
from skimlight.page.page import Page
from skimlight.page.section_tree import section_tree
from skimlight.papers.phrases import measures
from skimlight.papers.phrases.corpus import Corpus, PhraseUses, Target, target_of, title_corpus
from skimlight.papers.phrases.measures import PAPER_WEIGHTS, Choice, measure_word_sets
from skimlight.papers.phrases.word_sets import (
    LARGEST_SET,
    LEAST_SUPPORT,
    MOST_WORDS,
    records_of,
    supported_sets,
)
from skimlight.papers.termhood import use_weights, word_weights
from skimlight.text.candidates import BARE
from skimlight.text.phrases import Phrases
from skimlight.text.words import CONTENT

_PARENT_PHRASES = 5


@dataclass(frozen=True, eq=False)
class Written:
    """A noun phrase as it occurs in one section."""

    phrase: int
    words: frozenset[int]
    uses: Ints
    """In the section, beginning with the one that spells it best."""
    weight: float
    """Its uses there, weighted as for CTI."""


class WrittenPhrases:
    def __init__(self, corpus: Corpus, evidence: Evidence) -> None:
        analysis, phrases = corpus.analysis, evidence.phrases
        self._corpus, self._phrases, self._uses = corpus, phrases, PhraseUses(analysis, phrases)
        self._weights = use_weights(phrases) * word_weights(analysis, phrases)[phrases.phrase]
        self._is_whole: Bools = (
            phrases.uses.whole & (phrases.uses.bond < BARE) & ~evidence.vague[phrases.phrase]
        )
        self._spelling_penalty = 2 * phrases.is_alias + analysis.opens[phrases.uses.first]
        self._home_sections = _home_sections(corpus, phrases, self._weights)

    def within(self, target: Target) -> list[Written]:
        """Return the phrases that occur whole in the section, the most used first."""
        phrases, uses = self._phrases, self._uses.within(target.tokens)
        uses = uses[np.lexsort((self._spelling_penalty[uses], ~self._is_whole[uses], phrases.phrase[uses]))]
        found = []
        for own in np.split(uses, np.flatnonzero(run_starts(phrases.phrase[uses])))[1:]:
            numbered = self._corpus.word[phrases.uses.first[own[0]] : phrases.uses.stop[own[0]]]
            words = frozenset(numbered.tolist()) - {-1}
            if self._is_whole[own[0]] and 0 < len(words) <= LARGEST_SET:
                found.append(
                    Written(int(phrases.phrase[own[0]]), words, own, float(self._weights[own].sum()))
                )
        counts = dict(zip(target.words.tolist(), target.counts.tolist(), strict=True))
        return sorted(
            found, key=lambda one: (-one.weight, -min(map(counts.__getitem__, one.words)), one.uses[0])
        )

    def belongs(self, written: Written, target: Target) -> bool:
        return int(self._home_sections[written.phrase]) in target.sections


def _home_sections(corpus: Corpus, phrases: Phrases, weights: Floats) -> Ints:
    """Assign each phrase to the first of the sections whose own paragraphs use it most."""
    analysis, first = corpus.analysis, phrases.uses.first
    section = analysis.layout.section[analysis.tokens.block[first]]
    group = run_starts(phrases.phrase, section).cumsum() - 1
    homes: Ints = section[
        phrases.best_uses(group_sum(group, weights * ~analysis.in_heading[first], 0)[group])
    ]
    return homes


@dataclass(frozen=True, eq=False)
class Candidates:
    written: list[Written]
    measures: Floats

    def scaled(self) -> Floats:
        """Scale the measures. A single word gets no phraseness, as it always co-occurs with itself."""
        values = self.measures.copy()
        values[[len(one.words) == 1 for one in self.written], measures.MEASURES.index("phraseness")] = 0
        return measures.scaled(values)

    def ranked(self, weights: Floats = PAPER_WEIGHTS) -> list[tuple[int, float]]:
        """Rank by equation 8 times the weighted uses, since phraseness alone favours a single use."""
        if not self.written:
            return []
        uses = np.array([one.weight for one in self.written])
        return self.by_score(measures.combined(self.scaled(), weights) / weights.sum() * uses / uses.max())

    def by_score(self, scores: Floats) -> list[tuple[int, float]]:
        """Sort by score, dropping a phrase whose words are a subset or superset of a better one's."""
        kept: list[int] = []
        for row in best_first(scores).tolist():
            words = self.written[row].words
            if not any(words <= self.written[k].words or self.written[k].words <= words for k in kept):
                kept.append(row)
        return [(row, float(scores[row])) for row in kept]


class PaperMethod:
    def __init__(self, page: Page) -> None:
        assert page.evidence
        self.corpus, self._phrases = title_corpus(page), page.evidence.phrases
        self._written, self._parents = (
            WrittenPhrases(self.corpus, page.evidence),
            section_tree(page.analysis).parents,
        )
        self._candidates: dict[int, Candidates] = {}
        tokens = page.analysis.tokens
        in_title = np.isin(tokens.keys, tokens.keys[: tokens.block_offsets[1]]) & tokens.has(CONTENT)
        self._title_words = frozenset(self.corpus.word[in_title].tolist())

    def choices(self, section: int, top: int) -> list[Choice]:
        found = self.candidates(section)
        return [
            self._choice(found.written[row], score, found.measures[row])
            for row, score in found.ranked()[:top]
        ]

    def candidates(self, section: int) -> Candidates:
        if section not in self._candidates:
            target = target_of(self.corpus, section)
            written = self._frequent(target, self._distinctive(target, self._shown_above(section)))
            word_sets = np.array([[*sorted(one.words), -1, -1][:LARGEST_SET] for one in written], np.int64)
            measured = measure_word_sets(self.corpus, target, word_sets) if written else np.zeros((0, 4))
            self._candidates[section] = Candidates(written, measured)
        return self._candidates[section]

    def _shown_above(self, section: int) -> set[int]:
        """Return the phrases that the section's ancestors show."""
        if (parent := int(self._parents[section])) < 0:
            return set()
        found = self.candidates(parent)
        shown = {found.written[row].phrase for row, _ in found.ranked()[:_PARENT_PHRASES]}
        return shown | self._shown_above(parent)

    def _distinctive(self, target: Target, shown: set[int]) -> list[Written]:
        """Keep the section's own phrases that no ancestor or title shows, or all if none is left."""
        written = self._written.within(target)
        own = [
            one
            for one in written
            if self._written.belongs(one, target)
            and one.phrase not in shown
            and one.words - self._title_words
        ]
        return own or written

    def _frequent(self, target: Target, written: list[Written]) -> list[Written]:
        """Keep the phrases that are frequent word sets. FP-growth gets the most used ones' words."""
        if not written:
            return []
        records, items = records_of(self.corpus, target, target.words), set[int]()
        common = set(target.words[records.mean(axis=0) >= LEAST_SUPPORT].tolist())
        for one in written:
            if one.words <= common and len(items | one.words) <= MOST_WORDS:
                items |= one.words
        words = sorted(items)
        sets = supported_sets(records[:, np.searchsorted(target.words, words)]) if words else []
        frequent = {frozenset(map(words.__getitem__, columns)) for columns in sets}
        return [one for one in written if one.words in frequent] or written[:MOST_WORDS]

    def _choice(self, written: Written, score: float, measured: Floats) -> Choice:
        analysis, uses = self.corpus.analysis, self._phrases.uses
        keys = dict.fromkeys(analysis.normal_forms(uses[written.uses]))
        return Choice(
            analysis.texts(uses[written.uses[:1]])[0],
            score,
            uses[np.sort(written.uses)],
            tuple(keys),
            measured,
        )
