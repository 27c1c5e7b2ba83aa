"""The samples were saved by earlier releases, and are never made again."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from motifstudio.core.progress import Progress
from motifstudio.project import file
from motifstudio.project.schema import by_id

BY_KIND = {each.kind: each for each in by_id().values()}
SAMPLE = Path(__file__).with_name("version1.motifstudio")
VIEWS_SAMPLE = SAMPLE.with_name("version1_views.motifstudio")
RENAMED = {("panel", "pose"): "snapshot"}
VIEW_FIELDS = {"tab", "state", "size"}
"""Rewritten since version 1. tests/gui/test_older_views.py follows them into the views."""


@pytest.mark.parametrize("sample", [SAMPLE, VIEWS_SAMPLE], ids=lambda path: path.stem)
def test_every_value_in_a_sample_is_read(sample):
    check_every_value(sample, version=1)


def check_every_value(sample, version):
    """The file is read here as its documentation says, and compared with what is loaded."""
    archive, arrays = zipfile.ZipFile(sample), np.load(sample)

    def lines(name):
        return [json.loads(line) for line in archive.read(name).splitlines()]

    def check(saved, loaded):
        match saved:
            case {"record": index}:
                reached.add(index)
                kind, attributes = records[index]["type"], BY_KIND[type(loaded)].attributes
                for name, value in records[index]["fields"].items():
                    if (kind, name) == ("scanned motif", "matrix"):
                        check(value, loaded)
                    elif version == 1 and (kind, name) == ("project", "view_states"):
                        addresses = [address for (address, _), _ in value["map"]]
                        check(addresses, [address for address, _ in loaded.view_states])
                    elif kind != "pose" or name not in VIEW_FIELDS:
                        check(value, getattr(loaded, attributes[RENAMED.get((kind, name), name)]))
            case {"array": name}:
                np.testing.assert_array_equal(loaded, arrays[name], strict=True)
            case {"texts": name} | {"features": name}:
                check([row for line in lines(name) for row in line], loaded)
            case {"map": pairs}:
                check(pairs, list(loaded.items()))
            case {"range": ends}:
                assert loaded == range(*ends)
            case {"number": text}:
                assert str(loaded) == text
            case {"alphabet": name}:
                assert loaded.symbols == SYMBOLS[name]
            case list():
                for pair in zip(saved, loaded, strict=True):
                    check(*pair)
            case _:
                assert loaded == saved

    with archive, arrays:
        assert json.loads(archive.read("motifstudio.json"))["version"] == version
        records, reached = lines("records.jsonl"), set()
        check({"record": len(records) - 1}, file.load(sample, Progress()))
    assert len(reached) == len(records)


SYMBOLS = {
    "dna": "ACGT-RYSWKMBDHVNX",
    "rna": "ACGU-RYSWKMBDHVNX",
    "protein": "ACDEFGHIKLMNPQRSTVWY-BZJUOX*",
}
