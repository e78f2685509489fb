"""Mark the sentences that a displayed formula interrupts.

A reader gives such a formula as a block that holds only `HOLE`, and any punctuation that ended the formula.
"""

import re
from collections.abc import Iterable

from skimlight.document.holes import HOLE
from skimlight.readers.blocks import Block, ends_sentence

_LAST_HOLE = re.compile(rf"(?:^|\s){HOLE}\s?([.,;]?)$")


def with_holes_in_sentences(blocks: Iterable[Block]) -> list[Block]:
    """Move each lone hole to the end of the sentence that leads to it, and the start of one that goes on."""
    marked: list[Block] = []
    hole = None
    for block in blocks:
        first, last = block.lines[0].text.strip(), block.lines[-1].text.strip()
        if len(block.lines) == 1 and (lone := _LAST_HOLE.match(first)):
            if marked and _leads_on(marked[-1]):
                marked[-1] = _ending_in(marked[-1], HOLE + lone[1])
            hole = lone
            continue
        goes_on = hole and not block.depth and (first[:1].islower() or hole[1] == ",")
        marked.append(_opening_with_hole(block) if goes_on else block)
        hole = _LAST_HOLE.search(last[-4:])
    return marked


def _leads_on(block: Block) -> bool:
    last = block.lines[-1].text.rstrip()
    return not block.depth and (last.endswith((":", "：")) or not ends_sentence(last))


def _ending_in(block: Block, hole: str) -> Block:
    *lines, last = block.lines
    return Block((*lines, last._replace(text=f"{_LAST_HOLE.sub('', last.text.rstrip())} {hole}")))


def _opening_with_hole(block: Block) -> Block:
    first, *lines = block.lines
    return Block((first._replace(text=f"{HOLE} {first.text}"), *lines))
