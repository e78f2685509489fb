"""The process that downloads the question model into a folder. On failure it prints the cause.

A process can be ended even while the network stalls, and takes the hub's libraries out of memory with it.
"""

import os
import sys
import threading

from skimlight.models.reranker import FILES, NAME, REVISION

# The hub's client reads these as it is imported. Xet would keep a cache and logs outside the data folder.
_SETTINGS = ("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_XET", "HF_HUB_DISABLE_PROGRESS_BARS")
# Progress is read from the file's size, which by default grows 10 MB at a time.
_CHUNK_BYTES = 2**18


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main(folder: str) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    os.environ.update(dict.fromkeys(_SETTINGS, "1"))
    import truststore

    truststore.inject_into_ssl()
    from huggingface_hub import constants, hf_hub_download

    constants.DOWNLOAD_CHUNK_SIZE = _CHUNK_BYTES
    try:
        for name in FILES:
            hf_hub_download(NAME, name, revision=REVISION, local_dir=folder, cache_dir=folder, token=False)
    except Exception as error:
        print(_cause(error))
        sys.exit(1)


def _cause(error: BaseException) -> str:
    """The client's own messages are long, and may hold a proxy's password."""
    if (response := getattr(error, "response", None)) is not None:
        return f"the hub answered HTTP {response.status_code}"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return _cause(error.__cause__) if error.__cause__ else "the hub cannot be reached"


if __name__ == "__main__":
    main(*sys.argv[1:])
