"""How often lookup picks the sense that Wikipedia's editors linked to. `--fit` also rewrites the weights.

python -m scripts.evaluate.lookup [--fit] [--errors]
"""

import argparse
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from harness import indexes
from harness.corpora import DATA, records
from skimlight.document import Json
from skimlight.document.article import Article, qualifier
from skimlight.knowledge.base import KnowledgeBase
from skimlight.languages.english.language import ENGLISH
from skimlight.lookup.matches import matches
from skimlight.lookup.senses import WEIGHTS_FILE, in_order_of_fit, sense_features
from skimlight.text.vectors import embed

LEAST_ACCURACY = 0.88
FOLDS = 10
SHUFFLES = 5


@dataclass(frozen=True, eq=False)
class Link:
    term: str
    context: str
    target: str
    article: str
    senses: list[Article]
    features: dict[str, np.ndarray]


def link_of(record: Json, knowledge: KnowledgeBase) -> Link:
    found = matches(record["term"], knowledge.without(record["article"]))
    features = sense_features(found.name, record["context"], found.senses, ENGLISH) if found.senses else {}
    return Link(found.name, record["context"], record["title"], record["article"], found.senses, features)


def fit(links: Sequence[Link]) -> dict[str, float]:
    """Logistic regression on the differences between the linked sense and each of its rivals."""
    names = list(next(link.features for link in links if link.features))
    differences, shares = [], []
    for link in links:
        right = np.array([sense.title == link.target for sense in link.senses], bool)
        if right.any() and not right.all():
            matrix = np.column_stack([link.features[name] for name in names])
            differences.extend(matrix[right] - matrix[~right])
            shares.extend([1 / (len(right) - 1)] * (len(right) - 1))
    rows = np.array(differences)
    scale = np.sqrt((rows**2).mean(axis=0)) + 1e-6
    model = LogisticRegression(C=0.5, fit_intercept=False)
    model.fit(np.vstack([rows, -rows]) / scale, np.repeat([1, 0], len(rows)), np.tile(shares, 2))
    return dict(zip(names, (model.coef_[0] / scale).round(4).tolist(), strict=True))


def cross_validated(links: Sequence[Link], seed: int) -> list[str]:
    """Each link's choice, by weights fitted on other articles' links."""
    chosen = [""] * len(links)
    folds = GroupKFold(FOLDS, shuffle=True, random_state=seed)
    for fitting, held_out in folds.split(links, groups=[link.article for link in links]):
        weights = fit([links[row] for row in fitting])
        for row in held_out:
            link = links[row]
            chosen[row] = _first(in_order_of_fit(link.term, link.context, link.senses, ENGLISH, weights))
    return chosen


def _first(senses: Sequence[Article]) -> str:
    return senses[0].title if senses else ""


def plain_title(link: Link) -> str:
    plain = _first([sense for sense in link.senses if not qualifier(sense.title)])
    return plain or lead_cosine(link)


def no_context(link: Link) -> str:
    return _first(in_order_of_fit(link.term, "", link.senses, ENGLISH))


def lead_cosine(link: Link) -> str:
    if not link.senses:
        return ""
    vectors = embed([link.context, *(sense.paragraphs[0] for sense in link.senses)], ENGLISH)
    return link.senses[int(np.argmax(vectors[1:] @ vectors[0]))].title


BASELINES: dict[str, Callable[[Link], str]] = {
    "The plain title, or the cosine if there is none": plain_title,
    "Lookup with no context": no_context,
    "Cosine of context and first paragraph": lead_cosine,
}


def accuracy(links: Sequence[Link], chosen: Sequence[str]) -> float:
    return float(np.mean([link.target == title for link, title in zip(links, chosen, strict=True)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="refit the shipped weights on all the links")
    parser.add_argument("--errors", action="store_true", help="list the wrong choices")
    arguments = parser.parse_args()
    knowledge = indexes.knowledge("shared")
    links = [link_of(record, knowledge) for record in records(DATA / "wikipedia" / "senses.jsonl")]
    offered = np.mean([link.target in [sense.title for sense in link.senses] for link in links])
    print(f"{len(links)} links from {len({link.article for link in links})} articles")
    print(f"{offered:6.1%}  The linked article is among the senses")
    for name, choose in BASELINES.items():
        print(f"{accuracy(links, [choose(link) for link in links]):6.1%}  {name}")
    runs = [cross_validated(links, seed) for seed in range(SHUFFLES)]
    scores = [accuracy(links, chosen) for chosen in runs]
    mean = float(np.mean(scores))
    print(
        f"{mean:6.1%}  Lookup, {FOLDS} folds grouped by article ({min(scores):.1%} to {max(scores):.1%} over "
        f"{SHUFFLES} shuffles; standard error {math.sqrt(mean * (1 - mean) / len(links)):.1%})"
    )
    if arguments.errors:
        for link, title in zip(links, runs[0], strict=True):
            if title != link.target:
                print(f"{link.term} in {link.article}: {title}, not {link.target}")
    if arguments.fit:
        WEIGHTS_FILE.write_text(json.dumps(fit(links), indent=2) + "\n", "utf-8")
    raise SystemExit(mean < LEAST_ACCURACY)


if __name__ == "__main__":
    main()
