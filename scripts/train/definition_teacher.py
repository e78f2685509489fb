"""Fine-tune DistilBERT on the model-labelled definitions, and store its verdicts on many more, under build/.

Run `python -m scripts.train.explanations` first. This takes over an hour on one core.
"""

import random
import shutil
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from scripts.evaluate.tables import print_header, print_row
from scripts.harness.corpora import BUILD, fitting_articles, keyphrase_set, paragraphs_of, textbooks
from scripts.train.explanations import judged_pages, verdicts
from scripts.train.pages import pool_of
from scripts.train.patterns import patterned_uses
from skimlight.arrays import batches
from skimlight.definitions.classifier import windows
from skimlight.definitions.quotations import WORTH_REREADING, use_features
from skimlight.document import Json
from skimlight.languages.english.language import ENGLISH
from skimlight.models.scorer import Features, feature_matrix, load_network
from skimlight.page.candidates import as_candidates
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import Runs

TAUGHT = BUILD / "taught"
MODEL, EPOCHS, RATE, BATCH, LONGEST = "distilbert/distilbert-base-uncased", 2, 7e-5, 32, 96
PAGES, PAGES_A_FILE, LONG_ARTICLE = 3200, 100, 5000
# The logit that a use introduces its phrase, under which the phrase is seldom a highlight.
_SELDOM_MARKED = -5.5
_PATTERNS_A_MODULE = 8
_RECALLS = (0.5, 0.7, 0.8, 0.9)


@dataclass(frozen=True, eq=False)
class Cases:
    """Uses of terms, as the teacher reads them and as its pupil does."""

    texts: list[str]
    windows: np.ndarray
    features: np.ndarray


Judged = tuple[Cases, np.ndarray]


def _cases(analysis: Analysis, uses: Runs, features: Features, rows: np.ndarray) -> Cases:
    tokens, runs, offsets = analysis.tokens, uses[rows], analysis.sentence_offsets
    sentence, text = analysis.sentence[runs.first], tokens.text
    starts = tokens.starts[offsets[sentence]], tokens.starts[runs.first]
    ends = tokens.ends[runs.stop - 1], tokens.ends[offsets[sentence + 1] - 1]
    return Cases(
        [
            f"{text[opening:start][-220:]}* {text[start:end]} *{text[end:close][:260]}"
            for opening, start, end, close in zip(*starts, *ends, strict=True)
        ],
        windows(analysis, runs).astype(np.int32),
        feature_matrix(features, load_network("definition").names, len(uses))[rows].astype(np.float16),
    )


def _joined(parts: Iterable[Cases]) -> Cases:
    texts, *arrays = zip(*((part.texts, part.windows, part.features) for part in parts), strict=True)
    return Cases([text for own in texts for text in own], *map(np.concatenate, arrays))


def _is_held_out(name: str) -> bool:
    return name in verdicts() and zlib.crc32(name.encode()) % 6 == 0


def judged_cases() -> tuple[Judged, Judged]:
    """Those to fit to, and those of a sixth of the pages, to report on."""
    found: dict[bool, list[tuple[Cases, list[float]]]] = {False: [], True: []}
    for record, analysis, pool, labels in judged_pages():
        cases = _cases(analysis, pool.phrases.uses, use_features(analysis, pool), np.array([*labels], int))
        found[_is_held_out(record["id"])].append((cases, [*labels.values()]))
    fitting, held_out = (
        (_joined(cases for cases, _ in own), np.float32([label for _, labels in own for label in labels]))
        for own in found.values()
    )
    return fitting, held_out


def patterned_cases() -> Judged:
    """Ways of defining that real pages have too few of, such as "We call this creep"."""
    draw, found, labels = random.Random(2), [], []
    for module in textbooks("dev") * _PATTERNS_A_MODULE:
        for analysis, pool, use, defines in patterned_uses(module, draw, ENGLISH):
            features = use_features(analysis, as_candidates(analysis, pool))
            found.append(_cases(analysis, pool.uses, features, np.array([use])))
            labels.append(defines)
    return _joined(found), np.float32(labels)


def _unlabelled_pages() -> Iterator[Json]:
    yield from (*textbooks("dev"), *keyphrase_set("semeval2010.dev"), *keyphrase_set("duc2001.dev"))
    for record in fitting_articles():
        if sum(map(len, paragraphs_of(record))) > LONG_ARTICLE:
            yield record | {"id": record["title"]}


def _doubtful_cases(record: Json) -> Cases:
    """The uses that a page could well have read a second time."""
    analysis, pool = pool_of(record)
    uses, features = pool.phrases.uses, use_features(analysis, pool)
    logits = load_network("definition").logits(features, len(uses))
    is_whole = ~analysis.in_heading[uses.first] & ~uses.cuts_name & ~uses.grows_right
    may_be_marked = (features["introduces"] > _SELDOM_MARKED) & ~uses.grows_left
    is_doubtful = (logits > 0) | ((logits > WORTH_REREADING) & may_be_marked)
    return _cases(analysis, uses, features, np.flatnonzero(is_whole & is_doubtful))


class Teacher:
    def __init__(self) -> None:
        torch.manual_seed(0)
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        # It stays in evaluation mode, since drawing dropout's masks is slow on a processor.
        self.model = AutoModelForSequenceClassification.from_pretrained(MODEL, num_labels=1)
        self.model.base_model.embeddings.requires_grad_(False)

    def _read(self, texts: list[str], rows: np.ndarray) -> torch.Tensor:
        inputs = self.tokenizer(
            [texts[row] for row in rows],
            truncation=True,
            max_length=LONGEST,
            padding=True,
            return_tensors="pt",
        )
        with torch.autocast("cpu", torch.bfloat16):
            return self.model(inputs["input_ids"], inputs["attention_mask"]).logits[:, 0].float()

    def fit(self, texts: list[str], labels: np.ndarray) -> None:
        groups = of_like_length([*map(len, texts)])
        optimiser = torch.optim.AdamW([p for p in self.model.parameters() if p.requires_grad], fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, RATE, total_steps=EPOCHS * len(groups), pct_start=0.08, anneal_strategy="linear"
        )
        for _ in range(EPOCHS):
            for rows in (groups[number] for number in torch.randperm(len(groups))):
                optimiser.zero_grad()
                logits, truth = self._read(texts, rows), torch.tensor(labels[rows])
                torch.nn.functional.binary_cross_entropy_with_logits(logits, truth).backward()
                optimiser.step()
                schedule.step()
        self.model.bfloat16()

    @torch.inference_mode()
    def logits(self, texts: list[str]) -> np.ndarray:
        logits = np.empty(len(texts), np.float32)
        for rows in of_like_length([*map(len, texts)]):
            logits[rows] = self._read(texts, rows).numpy()
        return logits


def of_like_length(lengths: list[int]) -> list[np.ndarray]:
    """Batches of rows that need little padding."""
    order = np.argsort(lengths)
    return [order[batch] for batch in batches(len(lengths), BATCH)]


def report(logits: np.ndarray, labels: np.ndarray) -> None:
    found = np.cumsum(labels[np.argsort(-logits)] == 1)
    places = np.searchsorted(found, found[-1] * np.array(_RECALLS))
    print_header("Held-out sentences", *(f"Precision at {recall:.0%} recall" for recall in _RECALLS))
    print_row(len(labels), *(100 * found[places] / (places + 1)).tolist())


def main() -> None:
    (cases, labels), (held_out, truth), teacher = *judged_cases(), Teacher()
    teacher.fit(cases.texts, labels)
    report(teacher.logits(held_out.texts), truth)
    shutil.rmtree(TAUGHT, ignore_errors=True)
    TAUGHT.mkdir()
    pages = (record for record in _unlabelled_pages() if not _is_held_out(record["id"]))
    for number in range(PAGES // PAGES_A_FILE):
        cases = _joined(map(_doubtful_cases, islice(pages, PAGES_A_FILE)))
        logits = teacher.logits(cases.texts)
        np.savez(TAUGHT / f"{number:02}.npz", windows=cases.windows, features=cases.features, logits=logits)


if __name__ == "__main__":
    main()
