import pytest

from motifstudio.analyses import discover
from motifstudio.analyses.discover.tables import findings
from motifstudio.core.progress import Progress
from motifstudio.formats.reading import read_file


@pytest.mark.parametrize(
    ("settings", "opening"),
    [
        ({}, "No motif here:"),
        ({"width": 8, "skip_lowercase": True}, "No motif of width 8 outside lower case:"),
    ],
)
def test_an_empty_result_claims_only_what_was_searched(examples, settings, opening):
    sequences = read_file(examples / "random_100.fa").content
    found = discover.run(sequences, discover.DiscoverSettings(**settings), Progress())
    assert findings(found).summary.startswith(opening)
