import json
import shutil
from pathlib import Path

import pytest

RELEASES = [path.parent.name for path in sorted(Path(__file__).parent.glob("*/archive.sqlite"))]
collect_ignore = RELEASES


class Release:
    """What `record.py` recorded of one release."""

    def __init__(self, folder):
        self.folder = folder

    def read(self, name):
        return json.loads((self.folder / name).read_bytes())


@pytest.fixture(params=RELEASES)
def release(request, tmp_path):
    """A copy in the scratch folder, with its archive in place of the user's."""
    shutil.copytree(Path(__file__).parent / request.param, tmp_path, dirs_exist_ok=True)
    (tmp_path / "home").mkdir()
    (tmp_path / "archive.sqlite").rename(tmp_path / "home" / "archive.sqlite")
    return Release(tmp_path)
