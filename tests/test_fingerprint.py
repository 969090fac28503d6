import pytest

from indicmt import fingerprint

SOURCES = {
    "top": "def run():\n    from indicmt.middle import name\n",
    "middle": "from indicmt import (\n    bottom,\n)\n",
    "bottom": "from indicmt.top import run\n",
    "apart": "",
}


@pytest.mark.parametrize("edited", SOURCES)
def test_a_hash_covers_exactly_the_modules_that_are_reached(tmp_path, monkeypatch, edited):
    monkeypatch.setattr(fingerprint, "PACKAGE", tmp_path)
    monkeypatch.setattr(fingerprint, "_source_and_imports", fingerprint._source_and_imports.__wrapped__)
    hashes = set()
    for edit in ("", "# edited\n"):
        for name, source in SOURCES.items():
            (tmp_path / f"{name}.py").write_text(source + edit * (name == edited))
        hashes.add(fingerprint.source_hash.__wrapped__("indicmt.top"))
    assert len(hashes) == (1 if edited == "apart" else 2)
