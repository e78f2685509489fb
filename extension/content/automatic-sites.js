/** @import { Settings } from "../shared/types.js" */
import { isListed, isWikipedia } from "../shared/sites.js";

/** MediaWiki's classes for what is not an article being read: other namespaces, editing, history, the main page. */
const NOT_AN_ARTICLE =
  /(^| )(ns--?[1-9]|action-(?!view( |$))|page-(Main_Page|Pagina_principale|Hoofdpagina|Заглавная_страница|メインページ)( |$))/;

/**
 * Whether this page is highlighted without being asked.
 * @param {Settings} settings
 */
export function isAutomatic({ wikipedia, sites }) {
  const host = location.hostname;
  if (!isWikipedia(host)) return isListed(sites, host);
  return wikipedia && host !== "www.wikipedia.org" && !NOT_AN_ARTICLE.test(document.body?.className ?? "");
}
