"""Each sentence's claim to stand for its own section, and for each section above that."""

from dataclasses import dataclass

import numpy as np

from skimlight.arrays import Floats, Ints, offsets_of, ranges, rank_in_run, row_dots, run_starts
from skimlight.models.scorer import Network
from skimlight.sections.outline import Outline
from skimlight.sections.sentences import Sentences


@dataclass(frozen=True, eq=False)
class Claims:
    """One row for each section and sentence, by section and then in reading order."""

    section: Ints
    sentence: Ints
    offsets: Ints
    features: dict[str, np.ndarray]

    def logits(self, network: Network) -> Floats:
        """Within a section, the log odds that a reader would choose each sentence."""
        return network.logits(self.features, len(self.section))


def claims_of(sentences: Sentences, outline: Outline) -> Claims:
    sizes = sentences.offsets[outline.ends] - sentences.offsets[:-1]
    section, sentence = np.repeat(np.arange(len(sizes)), sizes), ranges(sentences.offsets[:-1], sizes)
    rank, is_own = rank_in_run(run_starts(section)), sentences.section[sentence] == section
    features = {
        **{name: values[sentence] for name, values in sentences.features.items()},
        "is_own": is_own,
        "is_first": rank == 0,
        "is_own_first": (rank == 0) & is_own,
        "is_second": rank == 1,
        "rank": np.log1p(rank),
        "own_heading_share": sentences.features["heading_share"][sentence] * is_own,
        "like_section": row_dots(sentences.vectors, sentence, outline.vectors, section),
        "like_heading": row_dots(sentences.vectors, sentence, outline.headings, section),
    }
    return Claims(section, sentence, offsets_of(sizes), features)
