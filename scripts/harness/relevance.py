"""The second paper's evaluation (section 5): relevance to the hidden headings, and nDCG."""

import math
from collections.abc import Sequence

SECTION_WEIGHT, SUBSECTION_WEIGHT = 0.7, 0.3


def normalised_distance(first: int, second: int, both: int, pages: int) -> float:
    """Equation 12, NGD, from page counts. It is cut off at 1, which phrases that never meet also get."""
    if not both:
        return 1.0
    low, high = sorted((math.log(first), math.log(second)))
    return min((high - math.log(both)) / max(math.log(pages) - low, 1e-9), 1.0)


def relevance(first: int, second: int, both: int, pages: int) -> float:
    """Equation 13."""
    return 1 - normalised_distance(first, second, both, pages)


def section_relevance(to_heading: float, to_subheadings: Sequence[float]) -> float:
    """Equation 14. With no subsections, the heading has all the weight."""
    if not to_subheadings:
        return to_heading
    return SECTION_WEIGHT * to_heading + SUBSECTION_WEIGHT * sum(to_subheadings) / len(to_subheadings)


def discounted_gain(relevances: Sequence[float]) -> float:
    """Equation 15."""
    return sum((2**value - 1) / math.log2(rank + 1) for rank, value in enumerate(relevances, 1))


def normalised_gain(relevances: Sequence[float]) -> float:
    """Equation 16, nDCG. At least one relevance must be above 0."""
    return discounted_gain(relevances) / discounted_gain(sorted(relevances, reverse=True))
