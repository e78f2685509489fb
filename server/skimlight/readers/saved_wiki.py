"""What a saved Wikipedia page holds besides its article: notices, pointers elsewhere, and appendices."""

import re
from collections.abc import Sequence

from skimlight.readers.blocks import Block
from skimlight.readers.clean_text import clean
from skimlight.readers.markup import Element
from skimlight.readers.section_names import LISTING

_NOTICES = {
    *("ambox", "bandeau-container", "dablink", "float-right", "gallery", "hauptartikel", "mbox-small"),
    *("metadata", "NavFrame", "need_ref_tag", "rellink", "sieheauch", "sinottico"),
    *("contentSub", "jump-to-nav", "mw-jump-link", "siteSub"),
}
_APPENDIX = re.compile(
    r"see also|(?:foot)?notes?|citations|external links|further reading|siehe auch|weblinks?|anmerkungen|"
    r"voir aussi|annexes?|liens externes|véase también|enlaces externos|notas|ve(?:r|ja) também|"
    r"ligações externas|voci correlate|collegamenti esterni|altri progetti|zie ook|externe links?|noten|"
    r"zobacz też|linki zewnętrzne|uwagi|см\. также|ссылки|[参參][见見]|[注註][释釋]|延伸[阅閱][读讀]|"
    r"外部(?:[链鏈连連][接结結]|リンク)|相[关關][条條]目|関連項目|注釈|出典",
    re.IGNORECASE,
)


def is_wiki(root: Element) -> bool:
    return root.find(".//*[@id='mw-content-text']") is not None


def remove_notices(root: Element) -> None:
    for element in root.xpath(".//*[@class or @id]"):
        if _NOTICES.intersection(f"{element.get('class')} {element.get('id')}".split()):
            element.clear(keep_tail=True)


def without_appendices(blocks: Sequence[Block]) -> list[Block]:
    """The article ends where the first appendix begins. A list of references is left to `assembly`."""
    headings = [(place, clean(block.text)) for place, block in enumerate(blocks) if block.depth == 2]
    end = start = len(blocks)
    for place, heading in reversed(headings):
        if _APPENDIX.fullmatch(heading):
            end = place
        elif not LISTING.fullmatch(heading) and any(not block.depth for block in blocks[place:start]):
            break
        start = place
    return list(blocks[:end])
