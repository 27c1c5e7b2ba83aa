"""The sample was saved by the first release that had projects. It is never made again."""

import json
import zipfile
from pathlib import Path

import numpy as np

from motifstudio.core.progress import Progress
from motifstudio.project import file
from motifstudio.project.schema import by_id

BY_KIND = {each.kind: each for each in by_id().values()}
SAMPLE = Path(__file__).with_name("version1.motifstudio")


def test_every_value_in_the_sample_is_read():
    """The file is read here as its documentation says, and compared with what is loaded."""
    archive, arrays = zipfile.ZipFile(SAMPLE), np.load(SAMPLE)

    def lines(name):
        return [json.loads(line) for line in archive.read(name).splitlines()]

    def check(saved, loaded):
        match saved:
            case {"record": index}:
                reached.add(index)
                for name, value in records[index]["fields"].items():
                    if (records[index]["type"], name) == ("scanned motif", "matrix"):
                        check(value, loaded)
                    else:
                        check(value, getattr(loaded, BY_KIND[type(loaded)].attributes[name]))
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
        records, reached = lines("records.jsonl"), set()
        check({"record": len(records) - 1}, file.load(SAMPLE, Progress()))
    assert len(reached) == len(records)


SYMBOLS = {
    "dna": "ACGT-RYSWKMBDHVNX",
    "rna": "ACGU-RYSWKMBDHVNX",
    "protein": "ACDEFGHIKLMNPQRSTVWY-BZJUOX*",
}
