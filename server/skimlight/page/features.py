"""Features of a phrase's shape, frequency, position, meaning and use in the index."""

import numpy as np

from skimlight.arrays import (
    Floats,
    Ints,
    Records,
    Rows,
    best_first,
    group_max,
    is_any_of,
    offsets_of,
    ranges,
    run_starts,
    shifted,
    unit,
)
from skimlight.models.scorer import Features
from skimlight.text.analysis import Analysis
from skimlight.text.candidates import BARE, LINKED, LOOSE, Runs
from skimlight.text.layout import Role
from skimlight.text.phrases import Phrases
from skimlight.text.tagger import Tag
from skimlight.text.words import (
    ACRONYM,
    CAPITAL,
    CITATION,
    CONTENT,
    HAS_DIGIT,
    HYPHENATED,
    LETTER,
    NUMBER,
    PLURAL,
    TERMINAL,
)

_OPENINGS = (60, 200, 800)


def log_rank(values: Floats | Ints) -> Floats:
    """Return log(1 + rank), which is 0 for the highest value. Equal values share a rank."""
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = np.log1p(len(values) - counts.cumsum())[place]
    return ranks


def page_features(analysis: Analysis) -> Features:
    words, role, tokens = analysis.block_words, analysis.layout.role, analysis.tokens
    total = max(int(words.sum()), 1)
    return {
        "page_words": np.log(min(total, 12_000)),
        "page_has_title": float(words[0] > 0),
        "page_has_abstract": float((role == Role.ABSTRACT).any()),
        "page_names": float((analysis.tags == Tag.NAME).sum() / total),
        "page_we": float(np.sqrt(tokens.among(*analysis.language.cues.authors).sum() / total)),
    }


def shape_features(analysis: Analysis, phrases: Phrases, usual: Runs) -> Features:
    tokens, tags, uses, counts = analysis.tokens, analysis.tags, phrases.uses, phrases.counts
    length, head, last = usual.stop - usual.first, usual.stop - 1, uses.stop - 1
    inside, starts = ranges(usual.first, length), offsets_of(length)[:-1]
    flags = np.bitwise_or.reduceat(tokens.flags[inside], starts)
    zipf, lower_share = tokens.words["zipf"][tokens.word], tokens.words["lower_share"][tokens.word]
    cues = analysis.language.cues
    bond = phrases.lowest(uses.bond)
    marks = {"acronym": ACRONYM, "digit": HAS_DIGIT, "hyphen": HYPHENATED, "letter": LETTER}
    shares = {
        "whole": uses.whole,
        "grows_left": uses.grows_left,
        "grows_right": uses.grows_right,
        "cuts_name": uses.cuts_name,
        "name": tags[last] == Tag.NAME,
        "plural": tokens.has(PLURAL)[last],
        "adjective": tags[uses.first] == Tag.ADJECTIVE,
        "participle": tags[uses.first] == Tag.MODIFYING_VERB,
        "verbal": is_any_of(tags[last], (Tag.VERB, Tag.GERUND)),
        "verb_chance": analysis.verb_chance[last],
        "alias": phrases.is_alias,
        "opens_sentence": analysis.opens[uses.first],
        "before_stop": shifted(tokens.has(TERMINAL), 1)[last],
        "before_number": shifted(tokens.has(NUMBER | CITATION), 1)[last],
        **{name: shifted(tokens.among(*words), -1)[uses.first] for name, words in cues.before.items()},
        **{name: shifted(tokens.among(*words), 1)[last] for name, words in cues.after.items()},
    }
    return {
        **{name: phrases.total(holds) / counts for name, holds in shares.items()},
        **{name: flags & flag > 0 for name, flag in marks.items()},
        **{f"length_{size}": length == size for size in (1, 2, 3)},
        "length": length,
        "characters": np.log(tokens.ends[head] - tokens.starts[usual.first]),
        "linked": bond == LINKED,
        "loose": bond == LOOSE,
        "bare": bond == BARE,
        "capital_first": tokens.has(CAPITAL)[usual.first],
        "capital_head": tokens.has(CAPITAL)[head],
        "zipf_first": zipf[usual.first],
        "zipf_head": zipf[head],
        "zipf_rarest": np.minimum.reduceat(zipf[inside], starts),
        "lower_first": lower_share[usual.first],
        "lower_head": lower_share[head],
    }


def frequency_features(analysis: Analysis, phrases: Phrases, usual: Runs) -> Features:
    tokens, uses, counts = analysis.tokens, phrases.uses, phrases.counts
    length, whole, content = usual.stop - usual.first, phrases.total(uses.whole), tokens.has(CONTENT)
    in_title = np.isin(tokens.keys, tokens.keys[: tokens.block_offsets[1]])
    words, title_words = (offsets_of(holds) for holds in (content, content & in_title))
    return {
        "count": np.log(counts),
        "count_share": np.log(counts / counts.max()),
        "count_rank": log_rank(counts),
        "count_rank_long": log_rank(counts * (length > 1)) * (length > 1),
        "count_whole": np.log1p(whole),
        "count_whole_rank": log_rank(whole),
        "inside_longer": _longer_phrase_share(analysis, phrases),
        "words_in_title": (title_words[usual.stop] - title_words[usual.first])
        / np.maximum(words[usual.stop] - words[usual.first], 1),
    }


def _longer_phrase_share(analysis: Analysis, phrases: Phrases) -> Floats:
    """The share of a phrase's uses that its commonest longer phrase accounts for."""
    uses, counts = phrases.uses, phrases.counts[phrases.phrase]
    length = uses.stop - uses.first
    width = int(length.max()) + 2
    count_at = np.zeros((len(analysis.tokens) + 1) * width, np.int32)
    count_at[(uses.first + 1) * width + length] = counts
    longer = np.maximum(
        count_at[(uses.first + 1) * width + length + 1], count_at[uses.first * width + length + 1]
    )
    return np.minimum(group_max(phrases.phrase, longer, len(phrases)) / phrases.counts, 1)


def position_features(analysis: Analysis, phrases: Phrases) -> Features:
    tokens, layout, first = analysis.tokens, analysis.layout, phrases.uses.first
    block, earliest, latest = tokens.block[first], phrases.lowest(first), phrases.highest(first)
    role, tenth = layout.role[block], first * 10 // len(tokens)
    return {
        "first_place": earliest / len(tokens),
        "first_token": np.log(earliest + 3),
        "first_sentence": np.log1p(analysis.sentence[earliest]),
        "last_place": latest / len(tokens),
        "tenths": phrases.total(run_starts(phrases.phrase, tenth)),
        "blocks": np.log(phrases.total(run_starts(phrases.phrase, block))),
        "in_title": phrases.highest(role == Role.TITLE),
        "whole_in_title": phrases.highest((role == Role.TITLE) & phrases.uses.whole),
        "is_the_title": phrases.highest((first == 1) & (phrases.uses.stop == tokens.block_offsets[1])),
        "in_headings": np.log1p(phrases.total(role == Role.HEADING)),
        "in_abstract": np.log1p(phrases.total(role == Role.ABSTRACT)),
        "in_ending": np.log1p(phrases.total(tenth == 9)),
        **{f"in_first_{size}": np.log1p(phrases.total(first < size)) for size in _OPENINGS},
        "whole_in_opening": np.log1p(phrases.total((first < _OPENINGS[1]) & phrases.uses.whole)),
    }


def salience(phrases: Phrases, vector_lengths: Floats) -> Floats:
    """A rough first ranking, from 0 to 1, for the features that compare a phrase with the page's best."""
    weight: Floats = np.log1p(phrases.counts + phrases.total(phrases.uses.whole)) * np.sqrt(vector_lengths)
    return weight / max(float(weight.max()), 1e-6)


def meaning_features(analysis: Analysis, vectors: Rows, lengths: Floats, salient: Floats) -> Features:
    """`vectors` are the phrases' own unit vectors; `lengths` are their lengths before scaling."""
    opening = analysis.block_sums[: analysis.tokens.block[: _OPENINGS[1]][-1] + 1].sum(axis=0)
    leaders = best_first(salient)[:20]
    targets = np.stack(
        [analysis.document_vector, analysis.block_vectors[0], opening, vectors[leaders].sum(axis=0)]
    )
    page, title, lead, centre = (vectors @ unit(targets).T).T
    return {
        "vector_length": np.log1p(lengths),
        "like_page": page,
        "like_page_share": page / max(page.max(), 1e-6),
        "like_page_rank": log_rank(page),
        "like_title": title,
        "like_opening": lead,
        "like_leaders": centre,
        "salience_rank": log_rank(salient),
    }


def index_features(usage: Records, counts: np.ndarray, index_size: int) -> Features:
    """Describe each phrase's use in the index, as ratios, since each user's index is different."""
    articles = usage["articles"].astype(np.float64)
    known, some = articles > 0, np.maximum(articles, 1)
    rarity = np.log((index_size + 1) / (articles + 1)) / np.log(index_size + 2)
    return {
        "has_index": float(index_size > 0),
        "index_knows": known,
        "index_rarity": rarity,
        "index_tfidf_rank": log_rank(counts * rarity),
        "index_title": usage["titles"] > 0,
        "index_ambiguous": usage["titles"] > 1,
        "index_capitalised": usage["capitalised"] / some,
        "index_free_standing": usage["free_standing"] / some,
        "index_burstiness": np.log(np.maximum(usage["uses"] / some, 1)),
    }
