import re

from hypothesis import given
from hypothesis import strategies as st

from motifstudio.core.alphabet import DNA
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine import text_search
from motifstudio.engine.text_search import TextMatch, find_next


def every_match(sequences, query):
    found, match = [], None
    while (match := find_next(sequences, query, match, Progress())) and match not in found:
        found.append(match)
    return found


@given(
    st.lists(st.text("ACG-", max_size=12), min_size=1, max_size=5),
    st.text("ACR", min_size=1, max_size=3),
)
def test_it_visits_what_a_search_of_each_row_finds(rows, query):
    pattern = "(?=(" + "-*".join(query).replace("R", "[AG]") + "))"
    expected = [
        TextMatch(row, range(*found.span(1)))
        for row, text in enumerate(rows)
        for found in re.finditer(pattern, text)
    ]
    assert every_match(Sequences.from_strings(rows, DNA), query) == expected


def test_a_match_may_straddle_two_steps_of_the_search():
    start = text_search.LETTERS_AT_ONCE - 2
    genome = Sequences.from_strings(["A" * start + "GATTC" + "A" * 9], DNA)
    assert every_match(genome, "gattc") == [TextMatch(0, range(start, start + 5))]


def test_names_come_before_letters():
    sequences = Sequences.from_strings(["CATT", "GGGG"], DNA, ["dog", "Wildcat"])
    assert every_match(sequences, "cat") == [TextMatch(1, None), TextMatch(0, range(3))]
