"""Libraries that a plain install leaves out."""

from importlib.util import find_spec

from skimlight.errors import SkimlightError


def require_libzim() -> None:
    if find_spec("libzim") is None:
        raise SkimlightError(
            "missing-extra",
            "Kiwix's ZIM files need libzim, which is separate because it is under the GPL. Add it with "
            "`pip install libzim`, or reinstall Skimlight with its extra, as skimlight[zim].",
        )
