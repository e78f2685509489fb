"""The training steps, with what each reads and writes, and where the data came from."""

from scripts.harness.corpora import BUILD, DATA
from scripts.harness.pipeline import Pipeline, Step

# Each data file was cut from these public sources. The names with a slash are GitHub repositories.
ORIGINS = {
    "wikipedia/articles-*": "English Wikipedia, 2014 to 2026, from public copies (CC BY-SA)",
    "wikipedia/sections.*": "English Wikipedia, drawn from the same copies (CC BY-SA)",
    "wikipedia/senses.jsonl": "Links in the Wikipedia excerpt of piskvorky/gensim at 37f90ec (CC BY-SA)",
    "wikipedia/dumps/enwiki-*": "English Wikipedia, 2016: piskvorky/gensim at 37f90ec (CC BY-SA)",
    "wikipedia/dumps/simplewiki-*": "Wikipedia, 2018: hudsonmiears/Automatic-Text-Selector at 8a97557",
    "languages/wikipedia/articles.*": "That language's Wikipedia, from public copies (CC BY-SA)",
    "languages/wikipedia/dumps/*": "An excerpt of that language's Wikipedia dump (CC BY-SA)",
    "textbooks/*": "Six OpenStax textbooks, with their authors' key terms (CC BY 4.0)",
    "links/*": "Wiki-Fair v2: ad-freiburg/elevant at 8df933f",
    "salience/gum.*": "GUM 11.1: amir-zeldes/gum at 72ce5ac (labels CC BY 4.0)",
    "salience/sel.*": "SEL: dexter/dexter-datasets at 8a933bf (Apache-2.0)",
    "pages/web/*": "A saved web page, which belongs to its publisher",
    "cases/*": "Written for Skimlight (model-labelled). Training only leaves their articles out",
    "semeval2010.*": "boudinfl/semeval-2010-pre at 9e5efde",
    "inspec.*": "snkim/AutomaticKeyphraseExtraction at cd66264; split: boudinfl/hulth-2003-pre at 9c42c1b",
    "duc2001.*": "Labels: boudinfl/duc-2001-pre at 50d432b. Text: HLT-NLP/PromptRank at 6980939",
    "citeulike180.*": "zelandiya/keyword-extraction-datasets at ba4966c",
    "kpcrowd.*": "boudinfl/marujo-2012-pre at d676dac",
    "aclsum.*": "sobamchan/aclsum at 5d29986",
    "covidqa.*": "deepset-ai/COVID-QA at fb2eb5e (each paper CC BY)",
    "foldoc.*": "Debian's dict-foldoc 20230119-1",
    "gutenberg.*": "Project Gutenberg's books 16351, 17474, 20848 and 31382, through GITenberg",
    "de-dhd.*": "DHd-Verband/DHd-Abstracts-2020 at fac9a2a and DHd-Abstracts-2022 at 7e32b8f",
    "es-cacic-wicc.*": "smolPixel/French-keyphrase-generation at 1c2baad",
    "fr-wikinews.*": "adrien-bougouin/WikinewsKeyphraseCorpus at 3b89de0",
    "it-ateit.*": "nicolaCirillo/ate-it at 3888bb8",
    "ja-web.*": "flatton/keyphrase_extraction_tools at 044b42e",
    "pl-pak2018.*": "LIAAD/KeywordExtractor-Datasets at 8cd1e18",
    "pt-bnkp.*": "LIAAD/KeywordExtractor-Datasets at 8cd1e18",
    "ru-ng.*": "mannefedov/ru_kw_eval_datasets at f049294",
    "zh-csl.*": "ydli-ai/CSL at 0f1ac06",
}

# Data. The lists of section articles, and the ambiguous links, are read only to be left out.
ARTICLES = ("wikipedia/articles-*.jsonl.xz", "wikipedia/sections.*.jsonl.xz")
SIMPLE = ("wikipedia/dumps/simplewiki-2018.jsonl.xz",)
EXCERPT = ("wikipedia/dumps/enwiki-pages-articles-shortened.xml.bz2",)
TEXTBOOKS = ("textbooks/openstax.dev.jsonl.xz",)
KEYPHRASES = tuple(
    f"keyphrases/{name}.dev.jsonl.xz"
    for name in ("semeval2010", "inspec", "duc2001", "citeulike180", "kpcrowd")
)
PAGES = (*ARTICLES, *EXCERPT, *TEXTBOOKS, *KEYPHRASES, "pages/web/*.html")
SALIENCE = ("salience/gum.dev.jsonl.xz", "salience/sel.dev.jsonl.xz")
PAPERS = ("keyphrases/semeval2010.dev.jsonl.xz", "questions/covidqa.dev.jsonl.xz")
GISTS = (*ARTICLES, *TEXTBOOKS, PAPERS[0], "keyphrases/duc2001.dev.jsonl.xz", "salience/gum.dev.jsonl.xz")
LINKS = (*ARTICLES, *EXCERPT, "links/wiki-fair.dev.jsonl.xz", "wikipedia/senses.jsonl")
CARDS = (*LINKS, *TEXTBOOKS, "keyphrases/foldoc.dev.jsonl.xz", "pages/web/*.html", "cases/*.jsonl")
FOREIGN_ARTICLES = ("languages/wikipedia/articles.*.jsonl.xz",)
FOREIGN = (
    *FOREIGN_ARTICLES,
    *(f"languages/wikipedia/dumps/{code}wiki-excerpt.xml.bz2" for code in ("it", "ja")),
    *(
        f"languages/keyphrases/{name}*.dev.jsonl.xz"
        for name in ("de", "es", "fr-w", "it", "ja", "p", "ru", "zh")
    ),
)

# The server's code.
TOKENS = ("text/tokens.py", "text/vocabulary.py", "text/words.py", "languages/english/words.py")
TEXT = (
    *TOKENS,
    *(
        f"text/{name}.py"
        for name in ("analysis", "acronyms", "candidates", "entries", "phrases", "sentences", "variants")
    ),
)
GRAMMAR = tuple(
    f"languages/english/{name}.py" for name in ("noun_phrases", "long_names", "word_roles", "word_lists")
)
CANDIDATES = (*TEXT, *GRAMMAR, "page/span_model.py")
FEATURES = (*CANDIDATES, "page/*.py", "languages/english/cues.py")
SENTENCES = (
    *TEXT,
    "page/section_tree.py",
    *(f"outline/{name}.py" for name in ("sentences", "cohesion", "papers")),
)
SENTENCE_CUES = ("languages/english/sentence_cues.py", "languages/english/antecedents.py")
CONFIGS = ("languages/multilingual/*.py", "languages/configs/*.toml")
LOOKUP = (
    *TOKENS,
    *(f"lookup/{name}.py" for name in ("features", "leads", "mention", "names", "query", "summary")),
    *(f"languages/english/{name}.py" for name in ("naming", "wiki")),
)

HIGHLIGHT_LABELS = ("labels/highlights*.txt",)
ENGLISH_CONFIG = ("english_config.toml",)
SENTENCE_VECTORS = ("torch", "sentence-transformers")


def weights(*names: str) -> tuple[str, ...]:
    return tuple(f"models/weights/{name}.npz" for name in names)


# Of the steps that are ready, the first in this table starts, so the longest chain comes first.
STEPS = {
    "lexicon": Step(
        "lexicon:train",
        data=ARTICLES,
        code=(*TOKENS, "models/encoder.py"),
        ships=("languages/english/lexicon.tsv", *weights("centre")),
        libraries=("wordllama",),
        frozen=True,
    ),
    "tagger": Step(
        "tagger:train",
        needs=("lexicon",),
        data=ARTICLES,
        code=(*TOKENS, "text/tagger.py"),
        ships=weights("tagger"),
        libraries=("torch", "spacy", "en_core_web_sm"),
    ),
    "span-folds": Step(
        "spans:train_folds",
        needs=("lexicon", "tagger"),
        data=(*ARTICLES, *TEXTBOOKS),
        code=CANDIDATES,
        builds=("spans",),
    ),
    "spans": Step(
        "spans:train",
        needs=("lexicon", "tagger"),
        data=(*ARTICLES, *TEXTBOOKS),
        code=CANDIDATES,
        ships=weights("spans"),
    ),
    "indexes": Step(
        "resources:build_indexes",
        needs=("lexicon",),
        data=(ARTICLES[0], *SIMPLE),
        code=("indexes/passages.py", "indexes/phrase_table.py", "indexes/writer.py"),
        builds=("homes/shared", "homes/simple"),
        libraries=("tantivy",),
    ),
    "dictionary": Step(
        "resources:build_dictionary",
        code=("dictionary/wordnet.py", "dictionary/store.py"),
        builds=("homes/wordnet",),
        libraries=("nltk",),
    ),
    "labels": Step(
        "labels.check:check",
        needs=("indexes", "dictionary"),
        data=(*PAGES, *PAPERS, *SALIENCE),
        labels=("labels/*.txt",),
        libraries=(),
    ),
    "examples": Step(
        "sources:store_examples",
        needs=("spans", "span-folds", "indexes"),
        data=(*PAGES, *SALIENCE),
        labels=HIGHLIGHT_LABELS,
        code=FEATURES,
        builds=("examples",),
        libraries=(),
    ),
    "terms": Step("terms:train", needs=("examples",), ships=weights("terms")),
    "lookup-examples": Step(
        "lookup_examples:store_examples",
        needs=("tagger", "indexes", "dictionary"),
        data=CARDS,
        labels=("labels/jargon.txt", "labels/suitability.txt"),
        code=LOOKUP,
        builds=("lookup-examples",),
        libraries=SENTENCE_VECTORS,
    ),
    "lookup": Step(
        "lookup:train", needs=("lookup-examples",), code=("lookup/grounds.py",), ships=weights("lookup")
    ),
    "highlights": Step("highlights:train", needs=("examples",), ships=weights("highlights")),
    "definitions": Step(
        "definitions:train",
        needs=("spans", "span-folds"),
        data=PAGES,
        labels=("labels/definitions.txt",),
        code=(*CANDIDATES, "definitions/features.py", "languages/english/definitions.py"),
        ships=weights("sentence", "definition"),
    ),
    "section-phrases": Step(
        "section_phrases:train",
        needs=("terms", "highlights", "spans", "span-folds", "indexes"),
        data=(*ARTICLES, *TEXTBOOKS),
        labels=("labels/section_phrases.txt",),
        code=(*FEATURES, "outline/features.py", "terms/default.py", "highlights/*.py"),
        ships=weights("section-phrases", "headings"),
    ),
    "key-sentences": Step(
        "key_sentences:train",
        needs=("lexicon", "tagger"),
        data=GISTS,
        labels=("labels/key_sentences.txt",),
        code=(*SENTENCES, *SENTENCE_CUES),
        ships=weights("key-sentences", "main-points"),
    ),
    "roles": Step(
        "roles:train",
        needs=("lexicon", "tagger"),
        data=("salience/aclsum.dev.jsonl.xz", *PAPERS),
        labels=("labels/results.txt",),
        code=(*SENTENCES, *SENTENCE_CUES, "outline/roles.py"),
        ships=weights("roles"),
        libraries=("scikit-learn",),
    ),
    "core": Step(
        "core:train",
        needs=("spans", "indexes"),
        data=("keyphrases/foldoc.dev.jsonl.xz",),
        code=(*FEATURES, "terms/core.py"),
        ships=weights("core"),
    ),
    "book": Step(
        "book:train",
        needs=("spans", "indexes"),
        data=("keyphrases/gutenberg.dev.jsonl.xz",),
        code=(*FEATURES, "book/evidence.py"),
        ships=weights("book"),
    ),
    "frequencies": Step(
        "frequencies:train",
        labels=ENGLISH_CONFIG,
        code=("languages/multilingual/words.py", "languages/configs/*.toml"),
        ships=("languages/configs/*.txt.xz", "languages/multilingual/hanzi.txt"),
        builds=("en.txt.xz",),
        libraries=("wordfreq", "pystemmer"),
        frozen=True,
    ),
    "multilingual-spans": Step(
        "multilingual_spans:train",
        needs=("frequencies",),
        data=(*ARTICLES, *TEXTBOOKS, *FOREIGN_ARTICLES),
        labels=ENGLISH_CONFIG,
        code=(*TEXT, "page/span_model.py", *CONFIGS),
        ships=weights("multilingual-spans"),
    ),
    "multilingual-examples": Step(
        "multilingual_rankers:store_examples",
        needs=("multilingual-spans", "frequencies", "indexes"),
        data=(*PAGES, *SALIENCE, *SIMPLE, *FOREIGN),
        labels=(*HIGHLIGHT_LABELS, *ENGLISH_CONFIG),
        code=(*TEXT, "page/*.py", *CONFIGS),
        builds=("multilingual-examples",),
        libraries=(),
    ),
    "multilingual-rankers": Step(
        "multilingual_rankers:train",
        needs=("multilingual-examples",),
        ships=weights("multilingual-terms", "multilingual-highlights"),
    ),
    "multilingual-definitions": Step(
        "definitions:train_multilingual",
        needs=("multilingual-spans", "frequencies"),
        data=PAGES,
        labels=("labels/definitions.txt", *ENGLISH_CONFIG),
        code=(*TEXT, "definitions/features.py", *CONFIGS),
        ships=weights("multilingual-sentence", "multilingual-definition"),
    ),
    "multilingual-key-sentences": Step(
        "key_sentences:train_multilingual",
        needs=("frequencies",),
        data=GISTS,
        labels=("labels/key_sentences.txt", *ENGLISH_CONFIG),
        code=(*SENTENCES, *CONFIGS),
        ships=weights("multilingual-key-sentences", "multilingual-main-points"),
    ),
}

PIPELINE = Pipeline(STEPS, ORIGINS, BUILD.parent, DATA)
