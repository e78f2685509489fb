"""Group DUC's articles by the story that they report, so that cross-validation leaves whole stories out."""

from functools import cache

from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer

from scripts.harness.corpora import keyphrase_set, paragraphs_of

# The set was collected on this many topics, but does not say which article has which.
TOPICS = 30


@cache
def news_topics() -> dict[str, int]:
    articles = keyphrase_set("duc2001.dev")
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2)
    vectors = vectorizer.fit_transform(" ".join(paragraphs_of(article)) for article in articles).toarray()
    topics = AgglomerativeClustering(TOPICS, metric="cosine", linkage="average").fit_predict(vectors)
    return {article["id"]: int(topic) for article, topic in zip(articles, topics, strict=True)}
