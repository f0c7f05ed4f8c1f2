import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import creator_core as cc
from creator_core import _storage


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """An open file, which stands in the way of its replacement as it does on Windows."""
    (path := tmp_path / "match.json").write_text("old")
    with path.open() as file:
        if sys.platform != "win32":
            replace = Path.replace

            def replace_if_closed(draft, target):
                if not file.closed:
                    raise PermissionError(13, "Access is denied")
                return replace(draft, target)

            monkeypatch.setattr(Path, "replace", replace_if_closed)
            monkeypatch.setattr(_storage, "_PAUSES", (1, 1))
        yield file


def test_a_save_waits_for_a_reader(reader, monkeypatch):
    monkeypatch.setattr(_storage, "time", SimpleNamespace(sleep=lambda _: reader.close()))
    cc.write_atomically(reader.name, "new")
    assert Path(reader.name).read_text() == "new"


def test_a_reader_that_stays_is_named_as_the_cause(reader, monkeypatch, tmp_path):
    monkeypatch.setattr(_storage, "time", SimpleNamespace(sleep=lambda _: None))
    with pytest.raises(PermissionError, match="open in another program"):
        cc.write_atomically(reader.name, "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
