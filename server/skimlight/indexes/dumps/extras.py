"""Libraries that a plain install may leave out."""

from importlib.util import find_spec

from skimlight.errors import SkimlightError

_CURES = {
    "zim": (
        "libzim",
        "Kiwix's ZIM files need libzim, which is separate because it is under the GPL. Add it with "
        "`pip install libzim`, or reinstall Skimlight with its extra, as skimlight[zim].",
    ),
    "xml": (
        "mwparserfromhell",
        "XML dumps need mwparserfromhell, which has no wheel for this Python. Add it with "
        "`pip install mwparserfromhell==0.6.6`, or reinstall Skimlight with its extra, as skimlight[xml].",
    ),
}


def require_library_for(dump_format: str) -> None:
    if dump_format in _CURES:
        module, cure = _CURES[dump_format]
        if find_spec(module) is None:
            raise SkimlightError("missing-extra", cure)
