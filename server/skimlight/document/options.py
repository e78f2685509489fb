"""The options of each request. One declaration gives its validation, error message and OpenAPI schema."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from skimlight.document import limits
from skimlight.document.fields import about, between
from skimlight.errors import SkimlightError, invalid
from skimlight.methods import METHODS, RELATEDNESS

if TYPE_CHECKING:
    TermMethod = str
    SectionMethod = str
    IndexMethod = str
    Relatedness = str
else:
    TermMethod, SectionMethod, IndexMethod = (
        Literal[*METHODS[job]] for job in ("terms", "sections", "index")
    )
    Relatedness = Literal[*RELATEDNESS]

_SECTION_NUMBERS = Meta(
    description="Other sections get no phrases or sentence. The parts add up to the whole answer.",
    extra={"expected": "a list of section numbers, such as [0, 1]"},
)


LanguageCode = Annotated[str, about("The code of the term's language, such as de. Its own index is used.")]


class Privacy(Struct, frozen=True):
    private: Annotated[bool, about("Use the local index alone, even under --knowledge live.")] = False


class TermOptions(Struct, frozen=True):
    top: Annotated[int, between(1, limits.MAX_TOP)] = 15
    method: TermMethod = "default"
    relatedness: Annotated[Relatedness, about("For cti and cti+.")] = "vectors"
    k: Annotated[int, between(1, limits.MAX_K), about("Contexts a term, for cti and cti+.")] = (
        limits.DEFAULT_K
    )
    ngrams: Annotated[bool, about("Rank all n-grams, for cti, cti+ and the baselines.")] = False
    explain: Annotated[bool, about("Fill each term's passages.")] = False
    literal: Annotated[bool, about("For cti and cti+: as published, with no back-off or added weights.")] = (
        False
    )


class SectionOptions(Struct, frozen=True):
    top: Annotated[int, between(1, limits.MAX_PHRASES)] = 5
    method: SectionMethod = "default"
    only: Annotated[tuple[Annotated[int, between(0, limits.MAX_SECTIONS)], ...] | None, _SECTION_NUMBERS] = (
        None
    )
    measures: Annotated[bool, about("False leaves each phrase's measures empty, which is much quicker.")] = (
        True
    )


class IndexOptions(Struct, frozen=True):
    entries: Annotated[int, between(1, limits.MAX_ENTRIES)] | None = None
    method: IndexMethod = "default"


class NamedTerm(Struct, frozen=True):
    term: Annotated[str, about(f"Required, and at most {limits.MAX_TERM_CHARACTERS} characters.")] = ""

    def __post_init__(self) -> None:
        if not self.term.strip():
            raise invalid("term is empty. Give a word or phrase to look up.")
        limits.require_at_most(len(self.term), limits.MAX_TERM_CHARACTERS, "characters in term")


class TermInContext(NamedTerm, frozen=True):
    context: Annotated[
        str, about(f"The text around the term. The first {limits.MAX_CONTEXT_CHARACTERS:,} characters count.")
    ] = ""
    exclude: Annotated[str, about("The title of the page being read.")] = ""
    language: LanguageCode = "en"


class LookupQuery(TermInContext, frozen=True):
    live: Annotated[bool, about("Wikipedia itself may be asked.")] = False
    private: Annotated[bool, about("Nothing is cached.")] = False
    subject: Annotated[str, about("What the page is about, such as its title. By default, `exclude`.")] = ""
    terms: Annotated[
        tuple[str, ...],
        about(f"The page's terms, and this if it is one. The first {limits.MAX_PAGE_TERMS} count."),
    ] = ()
    link: Annotated[str, about("The title of the article that the page links the term to.")] = ""


class Question(Struct, frozen=True):
    question: Annotated[
        str, about(f"Required: a question or a term, of at most {limits.MAX_QUESTION_CHARACTERS} characters.")
    ] = ""
    top: Annotated[int, between(1, limits.MAX_ANSWERS)] = 3

    def __post_init__(self) -> None:
        if not self.question.strip():
            raise invalid("The question is empty. Ask something about the text, or give a term.")
        if len(self.question) > limits.MAX_QUESTION_CHARACTERS:
            raise SkimlightError(
                "too-large",
                f"The question has {len(self.question):,} characters, and the limit is "
                f"{limits.MAX_QUESTION_CHARACTERS}. Ask one thing at a time, in fewer words.",
            )


class NoOptions(Struct, frozen=True):
    """An empty object."""


class Prefix(Struct, frozen=True):
    prefix: str = ""
    language: LanguageCode = "en"


class IndexWanted(Struct, frozen=True):
    language: Annotated[str, about("Required: the code of one of the status's languages.")] = ""


class PostedFile(Struct, frozen=True):
    data: Annotated[str | None, about("Required: the file's bytes in base64.")] = None
    name: str = ""
