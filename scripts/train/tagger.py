"""Fit tagger.npz to spaCy's tags on Wikipedia text, and print agreement on held-out paragraphs."""

import random
import re
from collections import Counter

import numpy as np
import spacy
import torch
from spacy.tokens import Span
from torch import nn

from scripts.harness.corpora import fitting_articles, paragraphs_of
from skimlight.languages.english.language import ENGLISH
from skimlight.languages.english.words import lexicon
from skimlight.models.weights import FOLDER
from skimlight.text.tagger import KNOWN_WORDS, REACH, SECOND_WINDOW, WINDOW, Tag, tagger_inputs
from skimlight.text.tokens import Tokens, tokenize
from skimlight.text.words import SHAPES, SUFFIX_BUCKETS

MODEL = "en_core_web_sm"
EXAMPLES_PER_WORD = 9
WIDTH, HIDDEN, RUN, EPOCHS = 32, 64, 64, 8
PENN_TAGS = {"NN": Tag.NOUN, "JJ": Tag.ADJECTIVE, "VB": Tag.VERB}


def sample_paragraphs() -> list[str]:
    """Whole paragraphs, above all on computing, then sentences that show the words still seldom seen."""
    draw = random.Random(0)
    paragraphs: list[str] = []
    others: list[str] = []
    for record in fitting_articles():
        chance = 0.3 if record["source"].startswith(("cs", "ml")) else 0.015
        for paragraph in paragraphs_of(record):
            (paragraphs if draw.random() < chance else others).append(paragraph[:1200])
    wanted = {word for word, entry in lexicon().items() if entry.rank < KNOWN_WORDS and word.isalpha()}
    seen = Counter(word for paragraph in paragraphs for word in re.findall(r"\w+", paragraph))
    draw.shuffle(others)
    for sentence in (s for paragraph in others for s in re.split(r"(?<=[a-z]\.) (?=[A-Z])", paragraph)):
        words = wanted.intersection(re.findall(r"\w+", sentence)) if 40 < len(sentence) < 170 else set()
        if any(seen[word] < EXAMPLES_PER_WORD and lexicon()[word].lower_share > 0.3 for word in words):
            seen.update(words)
            paragraphs.append(sentence)
    draw.shuffle(paragraphs)
    return paragraphs


def teacher_tag(span: Span | None) -> Tag:
    if span is None or not len(span):
        return Tag.OTHER
    root = span.root
    if root.tag_.startswith("NNP"):
        return Tag.NAME
    if len(span) > 2 and root.dep_ == "amod":
        return Tag.ADJECTIVE
    if root.tag_.startswith("VB") and root.dep_ in ("amod", "compound"):
        return Tag.MODIFYING_VERB
    return Tag.GERUND if root.tag_ == "VBG" else PENN_TAGS.get(root.tag_[:2], Tag.OTHER)


def teacher_tags(model: str, paragraphs: list[str], tokens: Tokens) -> list[int]:
    tags = []
    for block, parsed in enumerate(
        spacy.load(model, exclude=["ner", "lemmatizer"]).pipe(paragraphs, batch_size=64)
    ):
        own = slice(tokens.block_offsets[block] + 1, tokens.block_offsets[block + 1])
        origin = tokens.block_starts[block]
        spans = zip(tokens.starts[own] - origin, tokens.ends[own] - origin, strict=True)
        tags += [Tag.OTHER, *(teacher_tag(parsed.char_span(a, b, alignment_mode="expand")) for a, b in spans)]
    return tags


class Tagger(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tables = nn.ModuleList(
            nn.Embedding(size, WIDTH) for size in (KNOWN_WORDS, SUFFIX_BUCKETS, SHAPES)
        )
        for table in self.tables:
            nn.init.normal_(table.weight, std=0.05)
        self.hidden = nn.Conv1d(WIDTH, HIDDEN, WINDOW)
        self.output = nn.Conv1d(HIDDEN, len(Tag), SECOND_WINDOW)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = sum(table(inputs[..., column]) for column, table in enumerate(self.tables))
        return self.output(self.hidden(rows.transpose(1, 2)).relu())


def fit(runs: torch.Tensor, tags: torch.Tensor) -> Tagger:
    model = Tagger()
    steps = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(runs)).split(64)]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.012, total_steps=len(steps), pct_start=0.1)
    for batch in steps:
        inputs = runs[batch]
        # Hiding rarer words teaches it to tag words that it has never seen.
        inputs[..., 0] *= (inputs[..., 0] < 500) | (torch.rand(inputs.shape[:2]) > 0.05)
        optimiser.zero_grad()
        nn.functional.cross_entropy(model(inputs), tags[batch]).backward()
        optimiser.step()
        schedule.step()
    return model


def save(model: Tagger) -> None:
    weights = dict(zip(("word", "suffix", "shape"), (table.weight for table in model.tables), strict=True))
    for name, layer in (("hidden", model.hidden), ("output", model.output)):
        weights |= {name: layer.weight.permute(2, 1, 0), f"{name}_bias": layer.bias}
    arrays = {
        name: np.ascontiguousarray(value.detach().numpy(), np.float16) for name, value in weights.items()
    }
    np.savez(FOLDER / "tagger.npz", **arrays)


def train() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    if not spacy.util.is_package(MODEL):
        spacy.cli.download(MODEL)
    paragraphs = sample_paragraphs()
    tokens = tokenize(paragraphs, ENGLISH)
    columns = tagger_inputs(tokens, np.zeros(len(tokens), bool))
    inputs = torch.tensor(np.stack([np.pad(column, REACH) for column in columns], axis=1).astype(np.int64))
    runs = inputs.unfold(0, RUN + 2 * REACH, RUN).transpose(1, 2)
    tags = torch.tensor(teacher_tags(MODEL, paragraphs, tokens)).unfold(0, RUN, RUN)
    held_out = len(runs) // 40
    model = fit(runs[held_out:], tags[held_out:])
    agreement = (model(runs[:held_out]).argmax(1) == tags[:held_out]).float().mean()
    print(f"{len(tokens):,} tokens; agreement with spaCy on {held_out * RUN:,} held out: {agreement:.1%}")
    save(model)
