import importlib.util
import sys

import numba
import pytest

SOURCE = "from hanoi_proofs.methods.search.caching import compiled\n@compiled\ndef f(x): return x + 0x12345678\n"


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        ("nbi", lambda data: b""),
        ("nbi", lambda data: data[: len(data) // 2]),
        ("nbc", lambda data: data[: len(data) // 2]),
        ("nbc", lambda data: bytes(len(data))),
        ("nbc", lambda data: data.replace(b"\x78\x56", b"\x79\x56")),
    ],
    ids=["empty index", "half an index", "half the code", "zeros", "a changed constant"],
)
def test_a_damaged_cache_costs_one_compilation(suffix, damage, tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    (tmp_path / "sample.py").write_text(SOURCE)

    def value_and_hits():
        found = importlib.util.spec_from_file_location("sample", tmp_path / "sample.py")
        monkeypatch.setitem(sys.modules, "sample", module := importlib.util.module_from_spec(found))
        found.loader.exec_module(module)
        return module.f(1), module.f.stats.cache_hits.total()

    assert [value_and_hits(), value_and_hits()] == [(0x12345679, 0), (0x12345679, 1)]
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    assert [value_and_hits(), value_and_hits()] == [(0x12345679, 0), (0x12345679, 1)]
