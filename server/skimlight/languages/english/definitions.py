"""Pattern features that show whether an English sentence defines a phrase."""

from functools import cache
from typing import NamedTuple

import numpy as np

from skimlight.arrays import Bools, Floats, Ints, offsets_of, shifted
from skimlight.models.scorer import Features
from skimlight.text.candidates import Runs
from skimlight.text.tagger import Tag
from skimlight.text.tokens import Syntax, Tokens
from skimlight.text.words import CAPITAL, CONTENT, DATE, LOWER, NUMBER, PLURAL, POSSESSIVE, TERMINAL

_LONGEST_ASIDE, _LONGEST_OPENING, _LONGEST_OWNER = 30, 9, 8
_ARTICLES, _QUOTES = "a an the A An The", '" “ ”'
_OWNERS = "its their our his her your"
_FRONTING = """
    In On At By For With Without Under During After Before Unlike Like As If When While Although Because Since
    Beyond Among From Given Despite Once To Aside Apart According Through Within
"""
_COPULAS, _DASHES = "is are was were", ": – — -"
_NAMING = "called termed dubbed named call calls term coined labeled labelled"
_POINTERS = "this these those such This These Those Such That It They Its Their"
_MEANING = "refers refer means mean denotes denote signifies stands describes describe consists consist"
_CLAIMING = "states holds asserts argues posits proposes suggests says explains predicts"
_COVERING = """
    involves involve measures measure represents represent indicates indicate includes include shows focuses
    focus examines studies explores comprises entails emphasizes seeks seek
"""
_HAPPENING = "occurs occur occurred happens happen arises arise exists exist results forms place"
_RESTRICTING = "that which who whose where when whereby by of used"
_REMARKING = "also or sometimes often commonly on however then by in as known called formerly"
_HEDGING = "thus simply just therefore essentially actually basically usually generally typically often then"
# "X is a powerful tool" judges X, and does not say what it is.
_JUDGEMENTS = """
    important powerful useful good great bad common major key essential critical crucial vital significant
    serious popular big huge excellent wonderful valuable difficult complex interesting fascinating effective
    main primary leading best worst most very relatively particularly especially really also not still often
    example problem issue concern challenge matter reason factor result cause source must only more same
    typical classic suitable basis
"""
_RANKS = "most only first second third last next other another Another One one best largest oldest newest"
_KINDS = """
    process type kind form term name study practice ability tendency condition system theory belief idea
    measure amount number rate group set state method technique concept phenomenon act way branch ratio
"""
_MODALS = "will would should must may might could"
_PERSONS = "I you your he she his her You He She His Her"
_MAY_BE_VERB = 0.3
_PAST_THE_TEXT = np.zeros(1, bool)


def _among(tokens: Tokens, *words: str) -> Bools:
    return tokens.among(*_listed(words))


@cache
def _listed(lists: tuple[str, ...]) -> list[str]:
    return " ".join(lists).split()


def _next(holds: Bools) -> Ints:
    """For each position, find the first true one at or after it, or else the last position."""
    places = np.where(holds, np.arange(len(holds)), len(holds) - 1)
    found: Ints = np.minimum.accumulate(places[::-1])[::-1]
    return found


class _Description(NamedTuple):
    """A noun phrase that may say what a term is."""

    exists: Bools
    has_article: Bools
    is_restricted: Bools
    """A clause or a preposition narrows it, as in 'a ridge of rock'."""
    judges: Bools
    """It only evaluates the term, as 'a powerful tool' does."""


class _Context:
    """The tokens around each use of a phrase. Token arrays have an extra row for the end of the text."""

    def __init__(self, syntax: Syntax, uses: Runs) -> None:
        self.tokens, self.first, self.stop = syntax.tokens, uses.first, uses.stop
        self._found: dict[tuple[str, ...], Bools] = {}
        self.tags, opens = np.append(syntax.tags, Tag.OTHER), np.append(syntax.opens, True)
        self.start = np.maximum.accumulate(np.where(opens, np.arange(len(opens)), 0))[uses.first]
        self.end = _next(opens)[uses.stop]
        self.comma, self.article, self.copula = map(self.among, (",", _ARTICLES, _COPULAS))
        self.noun = (self.tags == Tag.NOUN) | (self.tags == Tag.NAME)
        self.nominal = self.noun | (self.tags == Tag.ADJECTIVE) | (self.tags == Tag.MODIFYING_VERB)
        self.verb = (self.tags == Tag.VERB) | self.copula
        inside = self.nominal | self.has(NUMBER | POSSESSIVE) | self.among(_QUOTES, _RANKS)
        self.phrase_end = _next(~(inside | (self.comma & shifted(self.nominal, 1))))
        self.goes_on = self.among(_RESTRICTING, "in to for with between") | (self.tags >= Tag.VERB)
        head = uses.first
        for leader in (_QUOTES, f"{_ARTICLES} {_OWNERS}", _QUOTES):
            head = head - self.among(leader)[head - 1]
        self.head = np.maximum(head, self.start)
        self.close = uses.stop + self.among(_QUOTES)[uses.stop]
        self.bracketed = self._past(self.close, self.among("("), self.among(")"), _LONGEST_ASIDE)
        self.after = self.past_remark(self.bracketed)

    def among(self, *words: str) -> Bools:
        if words not in self._found:
            self._found[words] = np.concatenate((_among(self.tokens, *words), _PAST_THE_TEXT))
        return self._found[words]

    def has(self, flags: int) -> Bools:
        return np.concatenate((self.tokens.has(flags), _PAST_THE_TEXT))

    def count(self, holds: Bools, firsts: Ints, stops: Ints) -> Ints:
        """Count the tokens for which `holds` is true in each range."""
        before = offsets_of(holds)
        counts: Ints = np.maximum(before.take(stops, mode="clip") - before.take(firsts, mode="clip"), 0)
        return counts

    def step(self, places: Ints, over: Bools) -> Ints:
        """Advance each position by one token where `over` is true."""
        return np.minimum(places + over[places], len(over) - 1)

    def past_remark(self, places: Ints) -> Ints:
        """Advance past a remark between commas, such as ', also known as ...,'."""
        remark = self.comma & shifted(self.among(_REMARKING), 1)
        return self._past(places, remark, self.comma, _LONGEST_ASIDE // 2)

    def _past(self, places: Ints, opener: Bools, closer: Bools, longest: int) -> Ints:
        closes = _next(shifted(closer, 1))[places] + 1
        return np.where(
            opener[places] & (closes < self.end) & (closes - places < longest), closes + 1, places
        )

    def description_at(self, places: Ints, applies: Bools) -> _Description:
        """Read the noun phrase at each position, for the uses to which that `applies`."""
        body = self.step(places, self.article | self.among("any", _OWNERS))
        noun = self.phrase_end[body]
        has_noun = self.count(self.noun, body, noun) > 0
        is_phrase = applies & ((body > places) | has_noun | self.among("one those something")[places])
        is_ranked = self.count(self.among(_RANKS), body, noun) > 0
        is_judged = self.count(self.among(_JUDGEMENTS), places, np.maximum(noun, body)) > 0
        return _Description(
            is_phrase,
            applies & (body > places),
            is_phrase & self.goes_on[noun],
            applies & (is_judged | is_ranked),
        )


def definition_cues(syntax: Syntax, uses: Runs) -> Features:
    """Compute the definition pattern features of each use."""
    read = _Context(syntax, uses)
    return {
        **_as_subject(read),
        **_as_name(read),
        **_as_glossed(read),
        **_of_the_sentence(read, syntax.verb_chance),
    }


def _as_subject(read: _Context) -> Features:
    """Features of a term that is the subject of its definition: 'The amplitude of a wave is ...'."""
    head, among = read.head, read.among
    opening = read.comma[head - 1] & (head - read.start <= _LONGEST_OPENING)
    is_subject = (head == read.start) | (opening & (read.count(read.verb, read.start, head) == 0))
    is_subject |= among("term word")[read.first - 1 - among(_QUOTES)[read.first - 1]]
    is_subject |= among("(")[head - 1] & (head == read.start + 1)
    # "The theory of X holds", and "A reaction's X is".
    is_subject |= (among("of") & shifted(among(_KINDS), -1))[head - 1] & (head - read.start <= 3)
    is_subject |= read.has(POSSESSIVE)[head - 1] & (head - read.start <= 4)
    opens_clause = among("; : while whereas and but that or")[head - 1] | read.comma[head - 1]
    predicate = read.verb | among(_MEANING, _CLAIMING, _COVERING)
    verb = _next(predicate | ~(read.nominal | among("of or and in for", _ARTICLES, _HEDGING)))[read.after]
    is_longer = among("of or and in for")[read.after] & (verb - read.after <= _LONGEST_OWNER)
    is_owned = is_longer & ~among("or")[read.after]
    verb = np.where(is_longer, read.past_remark(verb), read.step(read.after, among(_HEDGING)))
    leads = is_subject | opens_clause
    is_copula = leads & read.copula[verb]
    complement = read.step(read.step(verb, read.copula), among(_HEDGING))
    described = read.description_at(complement, is_copula)
    clause = shifted(among("when where whenever if"), 1)
    return {
        "is_a_restricted": described.is_restricted,
        "is_a_judged": described.judges,
        "is_a": is_subject & described.exists,
        "clause_is_a": ~is_subject & described.exists,
        "is_owned": leads & is_owned,
        "is_defined": shifted(among("defined characterized characterised"), 1)[verb]
        | among("defined")[complement]
        | among("define defines")[head - 1],
        "means": among(_MEANING)[verb] & (leads | ~is_owned),
        "claims": leads & (among(_CLAIMING) & shifted(among("that"), 1))[verb],
        "covers": leads & among(_COVERING)[verb],
        "happens_when": leads
        & (((among(_HAPPENING) | read.copula) & clause) | shifted(among("place") & clause, 1))[verb],
    }


def _as_name(read: _Context) -> Features:
    """Features of a term that is named after its description: '... is called creep'."""
    head, among, content = read.head, read.among, read.has(CONTENT)
    naming = among(_NAMING) | (among("as") & shifted(among("known to"), -1))
    naming |= among("be") & shifted(among("said"), -2)
    is_named = (
        naming[head - 1] | (among("this it these them") & shifted(among("call calls term"), -1))[head - 1]
    )
    ends = (read.has(TERMINAL) | among(", ; ) — :", _QUOTES))[read.bracketed] | among("or")[read.bracketed]
    calls = among("call calls refer named titled considered")
    cue = head - 1 - among("as")[head - 1] - (among("as") & shifted(among("to"), -1))[head - 1]
    is_complement = read.copula[head - 1] & ends
    is_listing = read.count(among(_RANKS, "example"), read.start, np.minimum(read.start + 3, head)) > 0
    is_described = read.count(among(_RESTRICTING, "If When"), read.start, head) > 0
    before = np.log1p(read.count(content, read.start, head))
    return {
        "is_named": is_named,
        "is_named_later": ~is_named & ends & (read.count(naming, np.maximum(head - 6, read.start), head) > 0),
        "is_called_later": ~is_named & ends & (read.count(calls, read.start, head) > 0),
        "names_a_noun": is_named & (read.tags[cue - 1] == Tag.NOUN),
        "names_a_subject": is_named & (read.copula | shifted(read.copula, -1))[cue - 1],
        "before_naming": is_named * before,
        "completes_a_description": is_complement & ~is_listing & is_described,
        "names_a_description": is_named & is_described,
        "names_what_went_before": is_named & among(_POINTERS, "We")[read.start],
        "was_named": is_named
        & (read.count(among("became came was were"), np.maximum(head - 6, read.start), head) > 0),
        "after_or": among("or")[head - 1],
        "in_brackets": among("(")[head - 1],
        "is_quoted": read.close > read.stop,
        "is_capitalised": read.has(CAPITAL)[read.stop - 1] & (read.stop - 1 > read.start),
    }


def _as_glossed(read: _Context) -> Features:
    """Features of a term that a gloss follows: 'creep, a slow slide of soil' or 'Creep: ...'."""
    among, place = read.among, read.bracketed
    # In "For a sphere, the area is ...", the comma only ends the opening.
    is_fronted = among(_FRONTING)[read.start] & (read.count(read.comma, read.start, read.head) == 0)
    is_dash, is_comma = among(_DASHES)[place], read.comma[place]
    inner = read.step(read.step(place, among(",", _DASHES)), among(_QUOTES))
    which, verb = is_comma & among("which")[inner], read.step(inner, among("which"))
    is_or, ends = is_comma & among("or")[inner], among(", ; — (")
    gloss = np.log1p(read.count(read.has(CONTENT), inner, np.minimum(_next(ends)[inner], read.end)))
    relative = among("that which who whose where when")
    stop = np.minimum(_next(relative | ends)[inner], read.end)
    is_clause = read.count(read.copula | among("has have can may will must"), inner, stop) > 0
    apposed = read.description_at(inner, is_comma & ~is_clause & ~is_fronted)
    after_dash = read.description_at(inner, is_dash & ~is_clause).exists
    restates = (among("that") & shifted(among("is"), 1)) | among("i.e. i.e meaning defined")
    that_is = (is_dash | is_comma) & restates[inner] | (among("(") & shifted(restates, 1))[read.close]
    glosses = (
        that_is,
        after_dash,
        apposed.has_article | (apposed.exists & relative[stop]),
        read.description_at(read.step(verb, read.copula), which & read.copula[verb]).exists,
        which & among(_MEANING, _CLAIMING, _COVERING, _HAPPENING)[verb],
        is_comma & (among("wherein whereby") | (among("in by") & shifted(among("which"), 1)))[inner],
        is_or & (gloss > 1),
    )
    has_aside = read.count(read.has(LOWER), read.close, place) > 1
    return {
        "is_glossed": np.any(glosses, 0),
        "apposed_restricted": apposed.is_restricted,
        "after_dash": after_dash,
        "that_is": that_is,
        "is_fronted": is_fronted & is_comma,
        "or_gloss": is_or * gloss,
        "gloss": (is_dash | apposed.exists) * gloss,
        "aside_describes": (among("(") & shifted(read.article | read.nominal, 1))[read.close] & has_aside,
        "is_restricted": read.count(among(_RESTRICTING), read.stop, read.end) > 0,
    }


def _of_the_sentence(read: _Context, verb_chance: Floats) -> Features:
    """Features of the kind of sentence: an instruction, a past event, or words with no verb."""
    among, start = read.among, read.start
    may_be_verb = np.append(verb_chance > _MAY_BE_VERB, False)
    # "Recall that ..." goes on to a statement, and "Located at ... is X" is one.
    commands = may_be_verb & ~read.has(PLURAL) & ~shifted(among("that as of"), 1)
    is_inflected = [word.endswith(("ed", "ing")) for word in read.tokens.spellings]
    commands &= ~np.append(np.take(is_inflected, read.tokens.word), False)
    return {
        "is_instruction": commands[start] & (start != read.first),
        "is_verbless": read.count(may_be_verb | read.copula, start, read.end) == 0,
        "is_past": read.count(among("was were had"), start, read.end) > 0,
        "is_modal": read.count(among(_MODALS), start, read.end) > 0,
        "is_personal": read.count(among(_PERSONS), start, read.end) > 0,
        "has_number": read.count(read.has(NUMBER | DATE), start, read.end) > 0,
        "after_a": among("a an A An")[read.first - 1],
        "after_the": among("the The")[read.first - 1],
    }


def refers_back(syntax: Syntax, openings: Ints, terms: Ints) -> Bools:
    """Whether each sentence opens by referring to the one before, as 'We call this ...' does."""
    tokens = syntax.tokens
    pointer = _among(tokens, _POINTERS)
    named = pointer & shifted(_among(tokens, "call calls called term to name"), -1)
    early = offsets_of(pointer)[np.minimum(openings + 3, terms)] > offsets_of(pointer)[openings]
    found: Bools = early | (offsets_of(named)[terms] > offsets_of(named)[openings])
    return found
