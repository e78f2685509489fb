"""Features from the span model's logits, and from how the page goes on after it introduces a phrase."""

import numpy as np

from skimlight.arrays import Floats, Ints, offsets_of, run_starts
from skimlight.models.scorer import Features, chance
from skimlight.page.candidates import Candidates
from skimlight.page.features import log_rank
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs
from skimlight.text.layout import Role
from skimlight.text.phrases import Phrases
from skimlight.text.words import CONTENT

_FLOOR = -10.0
_SOON = 120


def span_features(analysis: Analysis, candidates: Candidates, usual: Runs) -> Features:
    phrases, uses = candidates.phrases, candidates.phrases.uses
    in_text = ~analysis.in_heading[uses.first]
    introduces, defines = (
        np.where(in_text, logits.clip(_FLOOR), _FLOOR)
        for logits in (candidates.logits.introduces, candidates.logits.defines)
    )
    first, best = phrases.best_uses(in_text), phrases.best_uses(introduces)
    mass = phrases.total(chance(introduces))
    return {
        "defined": phrases.total(defines > 0) / phrases.counts,
        "span_best": introduces[best],
        "span_first": introduces[first],
        "span_mass": np.log(mass),
        "span_mean": phrases.total(introduces) / phrases.counts,
        "span_rank": log_rank(introduces[best]),
        "span_share": np.log(mass / mass.sum()),
        "span_page": float(np.log(mass.sum() / len(analysis.tokens))),
        "span_defines": phrases.highest(defines),
        "span_defines_first": defines[first],
        "span_best_is_late": np.log1p((best - first).clip(0)),
        **_family(analysis, phrases, usual, introduces[best]),
        **_introduction(analysis, phrases, first, best),
    }


def _family(analysis: Analysis, phrases: Phrases, usual: Runs, introduced: Floats) -> Features:
    """Measure the other phrases with the same first or last word: 'ionic bond' supports 'covalent bond'."""
    features: dict[str, Floats] = {}
    own = chance(introduced)
    for name, token in (("head", usual.stop - 1), ("first", usual.first)):
        _, family = np.unique(analysis.tokens.keys[token], return_inverse=True)
        features[f"span_{name}_family"] = np.log((np.bincount(family, own)[family] - own).clip(0) + 0.01)
        features[f"{name}_family_size"] = np.log(np.bincount(family)[family])
    return features


def _introduction(analysis: Analysis, phrases: Phrases, first: Ints, best: Ints) -> Features:
    """Describe each phrase's `best` use, the likeliest to introduce it. `first` is its first in the text."""
    tokens, layout, uses = analysis.tokens, analysis.layout, phrases.uses
    block, sentence = tokens.block[uses.first], analysis.sentence[uses.first]
    section, after = layout.section[block], uses.first - uses.first[best][phrases.phrase]
    at_home, length = section == section[best][phrases.phrase], uses.stop - uses.first
    fills_heading = (layout.role[block] == Role.HEADING) & (analysis.block_words[block] <= length + 1)
    _, seen_at, word = np.unique(tokens.words["key"][tokens.word], return_index=True, return_inverse=True)
    is_new = offsets_of(tokens.has(CONTENT) & (seen_at[word] == np.arange(len(tokens))))
    # The words of a section that its heading has too.
    headed = np.zeros(len(tokens), bool)
    homes = layout.section[tokens.block] * len(seen_at) + word
    headed[~analysis.in_heading] = np.isin(homes[~analysis.in_heading], homes[analysis.in_heading])
    headed_before = offsets_of(headed & tokens.has(CONTENT))
    return {
        "intro_paragraph": np.log(layout.paragraph[block[best]] + 2),
        "intro_token": np.log(uses.first[best] - tokens.block_offsets[block[best]]),
        "intro_sentence_length": np.log(np.diff(analysis.sentence_offsets)[sentence[best]]),
        "intro_paragraph_length": np.log1p(analysis.block_words[block[best]]),
        "intro_whole": uses.whole[best],
        "intro_new_words": (is_new[uses.stop] - is_new[uses.first])[first] / length[first],
        "intro_in_heading": (headed_before[uses.stop] - headed_before[uses.first])[best] / length[best],
        "again_soon": np.log1p(phrases.total((after > 0) & (after < _SOON))),
        "again_in_paragraph": np.log1p(phrases.total((after > 0) & (block == block[best][phrases.phrase]))),
        "at_home": phrases.total(at_home) / phrases.counts,
        "own_heading": phrases.highest(fills_heading),
        "in_sections": np.log(phrases.total(run_starts(phrases.phrase, section))),
    }
