"""The second stage: the question model reads each shortlisted passage together with the question."""

from skimlight.arrays import Ints, best_first
from skimlight.models.reranker import Reranker
from skimlight.questions.passages import Passages
from skimlight.questions.shortlist import Ranked, earliness

_EARLY = 0.3
# The model's logit tells another subject from this one well, but a near miss from an answer only poorly.
_LEAST_LOGIT = -3.0
# A long title or heading must leave room for the passage.
_LONGEST_LABEL = 150


def rerank(passages: Passages, question: str, rows: Ints, model: Reranker) -> Ranked:
    logits = model.logits(question, in_context(passages, rows))
    mixed = logits + _EARLY * earliness(rows)
    order = best_first(mixed)
    return Ranked(rows[order], mixed[order], bool(logits.max() >= _LEAST_LOGIT))


def in_context(passages: Passages, rows: Ints) -> list[str]:
    """Write each passage as "title. heading. text", since a sentence often leaves its subject unnamed."""
    document, texts = passages.analysis.document, []
    for span in passages.spans(rows):
        labels = (document.title, document.sections[span.section].heading)
        texts.append(
            ". ".join([*(label[:_LONGEST_LABEL] for label in labels if label), document.text_at(span)])
        )
    return texts
