"""Train roles.npz, which finds a paper's problem, approach and result, on the sentences chosen in ACLSum.

ACLSum has no results sections and only one field, so the result is also fitted to labels/results.txt.
"""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import asdict, dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack
from sklearn.linear_model import LogisticRegression

from scripts.harness.corpora import DATA, keyphrase_set, records
from scripts.train.labels import label_rows
from skimlight.document import Json, Span
from skimlight.document.json_form import parse_document
from skimlight.languages.english.language import ENGLISH
from skimlight.models.weights import FOLDER
from skimlight.outline.roles import ROLES, RoleModel, ngram_keys, role_features
from skimlight.outline.view import SentenceView
from skimlight.text.analysis import analyse

ASPECTS = ("challenge", "approach", "outcome")
"""ACLSum's names for the roles."""
_GRADES = {"~": 0.5, "!": 0.0}
_FEWEST_USES, _INVERSE_PENALTY = 3, 1.5
# The dense features are scaled to this spread, which sets their penalty against that of the n-grams.
_DENSE_SPREAD = 0.1


@dataclass(frozen=True, eq=False)
class Paper:
    view: SentenceView
    labels: np.ndarray
    """For each sentence and role, a label from 0 to 1, or NaN if it was not judged."""

    @property
    def judged(self) -> np.ndarray:
        return np.flatnonzero(~np.isnan(self.labels).all(axis=1))

    def judged_keys(self) -> np.ndarray:
        analysis = self.view.analysis
        is_judged = np.isin(analysis.sentence, self.view.sentences.numbers[self.judged])
        return ngram_keys(analysis)[is_judged.repeat(2)]


def _was_chosen(span: Span, record: Json, aspect: str) -> bool:
    """ACLSum splits some sentences differently, so half of the shorter one is enough for a match."""
    return any(
        2 * (min(span.end, own["end"]) - max(span.start, own["start"]))
        > min(span.end - span.start, own["end"] - own["start"])
        for own in record["sentences"]
        if own["section"] == span.section and aspect in own["aspects"]
    )


def aclsum_papers() -> list[Paper]:
    papers = []
    for record in records(DATA / "salience" / "aclsum.dev.jsonl.xz"):
        view = SentenceView(analyse(parse_document(record), ENGLISH))
        spans = view.analysis.sentence_spans(view.sentences.numbers)
        papers.append(
            Paper(view, np.array([[_was_chosen(s, record, a) for a in ASPECTS] for s in spans], float))
        )
    return papers


def model_labelled_papers() -> list[Paper]:
    places = defaultdict(list)
    for _, name, _, own in label_rows("results"):
        places[name] += own.split()
    papers = []
    for record in (*keyphrase_set("semeval2010.dev"), *records(DATA / "questions" / "covidqa.dev.jsonl.xz")):
        if record["id"] in places:
            view = SentenceView(analyse(parse_document(record), ENGLISH))
            starts = [
                (s.section, s.paragraph, s.start)
                for s in view.analysis.sentence_spans(view.sentences.numbers)
            ]
            labels = np.full((len(starts), len(ROLES)), np.nan)
            for place in places[record["id"]]:
                row = bisect_right(starts, tuple(map(int, place.lstrip("~!").split(".")))) - 1
                labels[row, ROLES.index("result")] = _GRADES.get(place[0], 1)
            papers.append(Paper(view, labels))
    return papers


def _fitted(matrix: csr_array, labels: np.ndarray) -> LogisticRegression:
    """A row counts once as right and once as wrong, weighted by its label."""
    rows = np.flatnonzero(~np.isnan(labels))
    weights = np.concatenate([1 - labels[rows], labels[rows]])
    rows, truth = np.tile(rows, 2)[weights > 0], np.repeat([0, 1], len(rows))[weights > 0]
    return LogisticRegression(C=_INVERSE_PENALTY, max_iter=300).fit(matrix[rows], truth, weights[weights > 0])


def fit_roles(papers: list[Paper]) -> RoleModel:
    keys, uses = np.unique(np.concatenate([paper.judged_keys() for paper in papers]), return_counts=True)
    keys = keys[uses >= _FEWEST_USES]
    matrix = vstack([role_features(p.view.analysis, p.view.sentences, keys)[p.judged] for p in papers], "csr")
    dense = matrix[:, 2 * len(keys) :].toarray()
    scales = np.append(np.ones(2 * len(keys)), _DENSE_SPREAD / (dense.std(axis=0) + 0.05))
    labels = np.concatenate([paper.labels[paper.judged] for paper in papers])
    fitted = [_fitted(matrix @ diags_array(scales), own) for own in labels.T]
    weights = np.stack([model.coef_[0] * scales for model in fitted], axis=1)
    return RoleModel(keys, np.float32(weights), np.float32([model.intercept_[0] for model in fitted]))


def train() -> None:
    np.savez(FOLDER / "roles.npz", **asdict(fit_roles(aclsum_papers() + model_labelled_papers())))
