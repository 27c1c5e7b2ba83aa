"""Typed PROSITE patterns."""

import pytest

from motifstudio.core.alphabet import PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.formats.word import spacings_of


def test_braces_rule_letters_out_and_the_full_stop_is_no_column():
    allowed = spacings_of("N-{P}-[ST]-{PG}.")[0].counts > 0
    assert allowed.sum(axis=1).tolist() == [1, 19, 2, 18]
    assert not allowed[1, PROTEIN.residues.index("P")]
    assert [spacings_of(word, PROTEIN)[0].width for word in ("RGD.", "R..S.")] == [3, 5]


def test_spacings_that_are_the_same_word_count_once():
    assert [each.width for each in spacings_of("L-x(0,1)-x(0,1)-E")] == [2, 3, 4]


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("L-x(4,2)-E", "backwards"),
        ("L-x(0,99)-E-x(0,99)-E", "spacings"),
        ("L-[G>]-E", "out of place"),
        ("L-{X}", "every letter"),
    ],
)
def test_refusals(pattern, cause):
    with pytest.raises(UserError, match=cause):
        spacings_of(pattern)
