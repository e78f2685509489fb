"""Merge two browsers' edits of one note or explanation, so that neither's words are lost."""

_BREAK = "\n\n"


def merged(was: str, ours: str, theirs: str) -> str:
    """Apply our edit of `was` to a text that has become `theirs`, in whole paragraphs.

    A note is saved at each pause in typing. So a draft of ours that their text holds is replaced.
    """
    if _holds(ours, theirs):
        return ours
    if was and _holds(theirs, was):
        before, _, after = _padded(theirs).rpartition(_padded(was))
        parts = before.removeprefix(_BREAK), ours, after.removesuffix(_BREAK)
    else:
        parts = theirs, "" if _holds(theirs, ours) else ours, ""
    return _BREAK.join(filter(None, parts))


def _holds(text: str, paragraphs: str) -> bool:
    return _padded(paragraphs) in _padded(text)


def _padded(text: str) -> str:
    return f"{_BREAK}{text}{_BREAK}"
