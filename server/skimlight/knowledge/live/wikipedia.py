"""Search a MediaWiki and fetch its articles' leads."""

from skimlight.document import Section
from skimlight.document.article import Article, unqualified
from skimlight.document.limits import DEFAULT_K
from skimlight.document.links import article_url
from skimlight.knowledge.encyclopedia import Survey
from skimlight.knowledge.evidence import Context
from skimlight.knowledge.live import queries
from skimlight.knowledge.live.client import Client
from skimlight.knowledge.live.failures import Unavailable, notice_of
from skimlight.knowledge.live.replies import Page, Reply
from skimlight.languages.registry import language_of
from skimlight.text.language import Language

_MOST_SENSES, _MOST_MENTIONS = 12, 5


class LiveWikipedia:
    """The questions that Skimlight asks a wiki. A failure raises `Unavailable`."""

    def __init__(self, client: Client) -> None:
        self._client, self.language = client, language_of(client.language)

    def contexts(self, term: str, k: int = DEFAULT_K) -> list[Context]:
        """The featured context set of Wu and Giles (2013): the snippets of the top 20 search results."""
        query = queries.quoted(term)
        hits = self._client.ask(queries.snippets(query)).hits if query else ()
        return [Context(hit.title, self._url(hit.title), hit.snippet) for hit in hits][:k]

    def containing(self, phrase: str, limit: int) -> list[Article]:
        """The leads of up to 20 articles that contain a phrase."""
        query = queries.quoted(phrase)
        return self._articles(self._client.ask(queries.leads_of_hits(query)))[:limit] if query else []

    def survey(self, term: str, traditional: bool = False) -> Survey:
        """Look a term up. A second request fetches the leads of other senses, corrections or search hits."""
        parameters = queries.survey(term, self.language)
        script = queries.script(self.language, traditional)
        first = self._client.ask(parameters | script) if parameters else Reply()
        named, hits = self._articles(first), [hit.title for hit in first.hits]
        known = {page.title for page in first.pages}
        senses = [
            t
            for t in dict.fromkeys((*hits, *first.completions))
            if _is_sense_of(term, t, self.language) and t not in known
        ]
        corrections = [] if named else queries.possible_titles(first.suggestion, self.language)[:1]
        mentions = [] if named else [t for t in hits if t not in known and t not in senses][:_MOST_MENTIONS]
        wanted = [*senses[:_MOST_SENSES], *corrections, *mentions]
        try:
            found, notices = self._leads(wanted, first, script), self._client.notices
        except Unavailable as failure:
            if not named:
                raise
            found, notices = {}, (*self._client.notices, notice_of(failure))
        senses_found, close, mentioning = (
            [found[title] for title in titles if title in found] for titles in (senses, corrections, mentions)
        )
        return Survey(named + senses_found, close, mentioning, notices)

    def _leads(self, titles: list[str], search: Reply, script: queries.Parameters) -> dict[str, Article]:
        """Fetch leads, keyed by title and redirect. Without TextExtracts, snippets stand in."""
        reply = self._client.ask(queries.leads(titles) | script) if titles else Reply()
        return {name: article for article in self._articles(reply, search) for name in article.names}

    def _articles(self, reply: Reply, search: Reply | None = None) -> list[Article]:
        snippets = {hit.title: hit.snippet for hit in (search or reply).hits}
        pages = (page for page in reply.pages if not page.is_disambiguation)
        return [self._article(page, snippets.get(page.title, "")) for page in pages]

    def _article(self, page: Page, snippet: str) -> Article:
        sections = (Section(page.lead or ((snippet,) if snippet else ()), level=1),)
        return Article(page.title, sections, self._url(page.title), page.redirects)

    def _url(self, title: str) -> str:
        return article_url(self._client.settings.wiki, title)


def _is_sense_of(term: str, title: str, language: Language) -> bool:
    return language.normal_form(unqualified(title)) == language.normal_form(term) and not title.endswith(
        language.wiki.disambiguation_suffix
    )
