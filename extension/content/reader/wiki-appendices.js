/** The headings that Wikipedias give to what is not the article: its notes, its sources and its links. */

/** Never a part of the article itself. */
const CERTAIN = {
  en: "see also|references|(?:foot|end|explanatory )notes|citations|further reading|external links|works cited",
  de: "siehe auch|weblinks?|einzelnachweise|einzelbelege|fußnoten|weiterführende literatur",
  fr: "voir aussi|voir également|notes et références|liens? externes?|articles? connexes?",
  es: "véase también|enlaces externos|notas y referencias|lecturas? adicional(?:es)?",
  pt: "ve(?:r|ja) também|ligaç(?:ões externas|ão externa)|links externos|notas e referências|leituras? adiciona(?:l|is)",
  it: "voci correlate|collegamenti esterni|altri progetti",
  nl: "zie ook|externe links?|voetnoten|bronnen, noten en/of referenties",
  pl: "zobacz też|przypisy|linki zewnętrzne",
  ru: String.raw`см\. также|примечания`,
  zh: "[参參](?:[见見看阅閱]|考(?:文[献獻]|[资資]料|[来來]源|[书書]目))|[脚腳][注註]|外部(?:[链鏈][接结結]|[连連][结結接])|相[关關][条條]目|延伸[阅閱][读讀]",
  ja: "関連項目|脚注|参考文献|参考資料|外部リンク|関連文献",
};
/** An article on a country may have a "Literatur" of its own, and one on a river its "Sources". */
const LIKELY = {
  de: "literatur|anmerkungen|quellen|belege",
  fr: "notes?|références?|bibliographie|annexes?|sources",
  es: "referencias|notas|bibliografía|fuentes",
  pt: "referências|bibliografia|fontes",
  it: "fonti",
  nl: "bronnen|noten|referenties|literatuur",
  pl: "uwagi|literatura|źródła",
  ru: "ссылки|литература|источники|комментарии|библиография",
  zh: "[注註][释釋解]|[备備][注註]|[参參]考|[资資]料[来來]源",
  ja: "注釈|出典",
};

/** One name, or several in a row, as in "Quellen und Literatur". @param {Record<string, string>[]} tables */
function namedIn(...tables) {
  const name = `(?:${tables.flatMap(Object.values).join("|")})`;
  return new RegExp(`^${name}(?:(?:,? \\p{L}{1,3} |, |[・、と与與及和])${name})*$`, "iu");
}

export const CERTAIN_APPENDIX = namedIn(CERTAIN);
export const LIKELY_APPENDIX = namedIn(CERTAIN, LIKELY);
