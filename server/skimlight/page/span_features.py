"""What the wording around a phrase says of it, and how the page goes on once it has brought the phrase in."""

import numpy as np

from skimlight.arrays import Floats, Ints, group_max, group_sum, offsets_of, ranges, run_starts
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
        "wording_best": introduces[best],
        "wording_first": introduces[first],
        "wording_mass": np.log(mass),
        "wording_mean": phrases.total(introduces) / phrases.counts,
        "wording_rank": log_rank(introduces[best]),
        "wording_share": np.log(mass / mass.sum()),
        "wording_page": float(np.log(mass.sum() / len(analysis.tokens))),
        "wording_defines": phrases.highest(defines),
        "wording_defines_first": defines[first],
        "wording_best_is_late": np.log1p((best - first).clip(0)),
        **_rivals(analysis, phrases, introduces, best),
        **_family(analysis, phrases, usual, introduces[best]),
        **_entrance(analysis, phrases, first, best),
    }


def _rivals(analysis: Analysis, phrases: Phrases, introduces: Floats, best: Ints) -> Features:
    """One mark covers a stretch of words, so phrases that overlap compete. Neighbours often agree."""
    uses, count = phrases.uses, len(analysis.tokens)
    length = uses.stop - uses.first
    inside, offsets = ranges(uses.first, length), offsets_of(length)[:-1]
    counts = phrases.counts[phrases.phrase]

    def over_overlapping(values: Floats, floor: float) -> Floats:
        highest: Floats = np.maximum.reduceat(
            group_max(inside, np.repeat(values, length), count, floor)[inside], offsets
        )
        return highest

    lead = introduces - over_overlapping(introduces, _FLOOR)
    covered = over_overlapping(np.where(length > 1, chance(introduces[best])[phrases.phrase], 0), 0)
    sentence = analysis.sentence[uses.first]
    others = group_sum(sentence, chance(introduces), count)[sentence] - chance(introduces)
    return {
        "wording_lead": lead[best],
        "wording_covered": phrases.total(covered) / phrases.counts,
        "wording_neighbours": np.log(others[best].clip(0) + 0.01),
        "longer_is_repeated": (over_overlapping(length * (counts > 1), 0) > length)[best],
    }


def _family(analysis: Analysis, phrases: Phrases, usual: Runs, introduced: Floats) -> Features:
    """Terms come in sets that share a word: 'ionic bond', 'covalent bond'."""
    features: dict[str, Floats] = {}
    own = chance(introduced)
    for name, token in (("head", usual.stop - 1), ("first", usual.first)):
        _, family = np.unique(analysis.tokens.keys[token], return_inverse=True)
        features[f"wording_{name}_family"] = np.log((np.bincount(family, own)[family] - own).clip(0) + 0.01)
        features[f"{name}_family_size"] = np.log(np.bincount(family)[family])
    return features


def _entrance(analysis: Analysis, phrases: Phrases, first: Ints, best: Ints) -> Features:
    """`first` is each phrase's first use in a paragraph, and `best` the likeliest to introduce it."""
    tokens, layout, uses = analysis.tokens, analysis.layout, phrases.uses
    block, sentence = tokens.block[uses.first], analysis.sentence[uses.first]
    section, after = layout.section[block], uses.first - uses.first[best][phrases.phrase]
    at_home, length = section == section[best][phrases.phrase], uses.stop - uses.first
    fills_heading = (layout.role[block] == Role.HEADING) & (analysis.block_words[block] <= length + 1)
    _, seen_at, word = np.unique(tokens.words["key"][tokens.word], return_index=True, return_inverse=True)
    is_new = offsets_of(tokens.has(CONTENT) & (seen_at[word] == np.arange(len(tokens))))
    # A heading's words are told of in the paragraphs under it.
    headed = np.zeros(len(tokens), bool)
    homes = layout.section[tokens.block] * len(seen_at) + word
    headed[~analysis.in_heading] = np.isin(homes[~analysis.in_heading], homes[analysis.in_heading])
    headed_before = offsets_of(headed & tokens.has(CONTENT))
    return {
        "entrance_paragraph": np.log(layout.paragraph[block[best]] + 2),
        "entrance_token": np.log(uses.first[best] - tokens.block_offsets[block[best]]),
        "entrance_sentence_length": np.log(np.diff(analysis.sentence_offsets)[sentence[best]]),
        "entrance_paragraph_length": np.log1p(analysis.block_words[block[best]]),
        "entrance_whole": uses.whole[best],
        "entrance_new_words": (is_new[uses.stop] - is_new[uses.first])[first] / length[first],
        "entrance_in_heading": (headed_before[uses.stop] - headed_before[uses.first])[best] / length[best],
        "again_soon": np.log1p(phrases.total((after > 0) & (after < _SOON))),
        "again_in_paragraph": np.log1p(phrases.total((after > 0) & (block == block[best][phrases.phrase]))),
        "at_home": phrases.total(at_home) / phrases.counts,
        "own_heading": phrases.highest(fills_heading),
        "in_sections": np.log(phrases.total(run_starts(phrases.phrase, section))),
    }
