"""How much a phrase would put a reader off, in logits. The fitted score knows only headings."""

import numpy as np

from skimlight.arrays import Floats, shifted
from skimlight.page.evidence import Evidence
from skimlight.text.analysis import Analysis
from skimlight.text.tagger import Tag
from skimlight.text.vagueness import vague_words
from skimlight.text.words import CAPITAL, NUMBER, PLURAL

# Below this many uses an article, a word is spread over the index too evenly to be anything's subject.
_LEAST_BURSTINESS = np.log(1.45)


def reading_costs(analysis: Analysis, evidence: Evidence) -> Floats:
    tokens, phrases, first, head = (
        analysis.tokens,
        evidence.phrases,
        evidence.usual.first,
        evidence.usual.stop - 1,
    )
    cues = analysis.language.cues
    feature = {name: np.asarray(values) for name, values in evidence.features.items()}
    single, once, is_title = first == head, phrases.counts == 1, feature["index_title"]
    is_name = (feature["name"] > 0.5) & tokens.has(CAPITAL)[head]
    vague, plain = vague_words(analysis), ~is_title & ~is_name
    follows_number = shifted(tokens.has(NUMBER) | tokens.among(*cues.quantities), -1)
    follows_name = tokens.has(CAPITAL) & shifted(analysis.tags == Tag.NAME, -1) & ~analysis.opens
    faults = (
        (0.2, (head - first - 1).clip(0)),
        (0.1, is_name),
        # A telling word, such as "education", says as much as a phrase in less room.
        (-0.2, single),
        (0.4, single & plain & once),
        (0.4, single & ~is_name & feature["index_knows"] & (feature["index_burstiness"] < _LEAST_BURSTINESS)),
        # "Hz", "pl": units and abbreviations.
        (1.0, single & (tokens.ends[head] - tokens.starts[head] < 3)),
        (1.5, single & (phrases.total(follows_number[phrases.uses.first]) >= phrases.counts / 2)),
        # "word Canada", "York-based" after "New", "Company" from a longer name
        (1.0, ~single & tokens.among(*cues.mentions)[first]),
        (1.0, ~is_title & phrases.lowest(follows_name[phrases.uses.first])),
        (1.2, single & is_name & (feature["lower_head"] > 0.25)),
        # "intensive use", "particular address"
        (0.4, ~single & plain & vague[head]),
        (0.25, ~single & plain & vague[first]),
        # Words that stand together once, and nowhere in the index, are often a slip of the tagger,
        # above all when the last could be a verb: "Speaker votes".
        (0.25, ~single & plain & once & ~feature["index_knows"]),
        (
            0.3,
            ~single
            & plain
            & once
            & tokens.has(CAPITAL)[first]
            & tokens.has(PLURAL)[head]
            & ~feature["index_knows"],
        ),
    )
    costs: Floats = np.sum([cost * holds for cost, holds in faults], axis=0)
    return costs
