from pathlib import Path

import pytest

from skimlight.runtime.home import private_folder


def test_a_folder_on_a_missing_drive_fails_like_any_unwritable_one(tmp_path, monkeypatch):
    def no_drive(*_, **__):
        raise FileNotFoundError

    with monkeypatch.context() as patch, pytest.raises(FileNotFoundError):
        patch.setattr(Path, "is_dir", lambda _: False)
        patch.setattr(Path, "mkdir", no_drive)
        private_folder(tmp_path / "skimlight")
