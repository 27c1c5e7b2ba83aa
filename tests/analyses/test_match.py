import itertools
from dataclasses import replace

import numpy as np
import pytest

from motifstudio.analyses import discover
from motifstudio.analyses.match import closest, jaspar, summary
from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.engine import matching
from motifstudio.formats.reading import read_file
from motifstudio.formats.word import spacings_of


def named(description):
    return next(matrix for matrix in jaspar() if matrix.description == description)


@pytest.mark.parametrize("reverse", [False, True])
def test_part_of_a_known_motif_is_found_in_its_place(reverse):
    known = named("REST")
    counts = known.counts[::-1, ::-1] if reverse else known.counts
    query = Motif("part", DNA, counts[3:-2])
    matches = closest(query, jaspar(), Progress())
    best = matches[0]
    assert (best.matrix, best.offset, best.reverse) == (known, -3, reverse)
    assert np.array_equal(best.oriented.counts[3:-2], query.counts)
    assert 0.8 < best.similarity < 1
    assert best.e_value == pytest.approx(best.p_value * 2633)
    assert summary(matches).startswith(f"Most like {known.title}")


@pytest.mark.parametrize("kind", ["columns", "letters", "random"])
def test_p_values_are_calibrated_on_unrelated_motifs(kind):
    random, library = np.random.default_rng(0), [matrix.counts for matrix in jaspar()[::3]]

    def unrelated():
        known = library[random.integers(len(library))]
        if kind == "random":
            return random.dirichlet([0.3] * 4, len(known))
        return random.permutation(known) if kind == "columns" else random.permuted(known, axis=1)

    p_values = np.array(
        [
            matching.fit(unrelated(), library, library[0], True, Progress()).p_value
            for _ in range(80)
        ]
    )
    # Families of near-copies in the library make these shares noisy.
    assert 0.07 < (p_values < 0.1).mean() < 0.13
    assert 0.005 < (p_values < 0.01).mean() < 0.02
    assert (p_values.min(axis=1) * len(library) < 0.05).mean() <= 0.1


def test_p_values_follow_the_ranks_of_all_targets_that_the_pool_can_make():
    random = np.random.default_rng(1)
    pool, query = random.dirichlet([0.5] * 4, 9), random.dirichlet([0.5] * 4, 4)
    targets = [pool[list(picks)] for picks in itertools.product(range(9), repeat=3)]
    p_values = matching.fit(query, targets, pool, False, Progress()).p_value
    ranks = (p_values[:, None] >= p_values).mean(axis=1)
    # Placements overlap, and are treated as independent.
    assert p_values[ranks < 0.1] == pytest.approx(ranks[ranks < 0.1], rel=0.15)


def test_a_library_of_one_still_gives_a_significance():
    rest, other = named("REST"), named("SRF")
    assert closest(rest, [rest], Progress())[0].p_value < 1e-15
    assert summary(closest(rest, [other], Progress())).startswith("No known motif")
    protein = Motif("p", PROTEIN, np.eye(20)[[3, 1, 4, 15, 9, 2, 6]])
    longer = replace(protein, counts=np.eye(20)[[7, 7, 3, 1, 4, 15, 9, 2, 6]])
    (best,) = closest(protein, [rest, longer], Progress())
    assert (best.offset, best.reverse) == (-2, False)
    assert best.p_value < 1e-6
    with pytest.raises(UserError, match="no protein motifs"):
        closest(protein, [rest], Progress())


def test_a_motif_without_preferences_matches_nothing():
    blank = Motif("blank", DNA, np.array([[5.0] * 4, [0] * 4]))
    assert closest(blank, jaspar(), Progress()) == ()
    assert "too little information" in summary(())


def test_nearly_blank_motifs_match_nothing():
    random = np.random.default_rng(0)
    noise = [random.multinomial(n, [0.25] * 4, 20) * 1.0 for n in (20, 50, 1000) for _ in range(9)]
    faint = 0.1 * matching.frequencies(named("REST").counts) + 0.225
    at_rich = np.tile([31.0, 19, 19, 31], (100, 1))
    for counts in (*noise, faint, at_rich):
        assert closest(Motif("faint", DNA, counts), jaspar(), Progress()) == ()


@pytest.mark.parametrize(
    ("word", "family"),
    [
        ("WGATAR", ("GATA", "SRP", "GZF")),
        ("NNNNNNNNNNWGATARNNN", ("GATA", "SRP", "GZF")),
        ("CACGTG", ("BHLH", "MLX", "MAX")),
        ("TGASTCA", ("FOS", "JUN")),
        ("GGAA", ("EIP74", "ET", "IKZF")),
        ("TGTTTAC", ("FOX", "FKH")),
    ],
)
def test_a_core_is_named_for_a_motif_with_little_else(word, family):
    matches = closest(spacings_of(word, DNA)[0], jaspar(), Progress())
    assert matches[0].matrix.description.upper().startswith(family)
    assert max(match.matrix.width for match in matches) <= 11


def test_unmatched_strong_columns_count_against_a_known_motif():
    single, composite = named("GATA2"), named("GATA1::TAL1")
    matches = closest(spacings_of("WGATAR", DNA)[0], jaspar(), Progress(), len(jaspar()))
    ranked = [match.matrix for match in matches]
    assert ranked.index(single) < ranked.index(composite)
    assert closest(composite, jaspar(), Progress())[0].matrix is composite


FAMILIES = {
    "ELK1": ("ELK", "ETV", "ETS", "ELF", "GABPA", "FLI", "ERG", "FEV", "ERF"),
    "FOXA1": ("FOX", "PHA-4", "FKH"),
    "MYC": ("MYC", "MAX", "MXI", "MNT", "MXL"),
    "REST": ("REST",),
    "SRF": ("SRF",),
    "TEAD4": ("TEAD",),
    "KLF1": ("KLF", "LUNA", "DAR1"),
    "OCT4": ("POU",),
    "MAFK": ("MAF",),
    # NFY's CCAAT box is the commonest motif under these peaks.
    "SP1": ("SP", "KLF", "NFY", "HAP"),
}


@pytest.mark.parametrize("factor", FAMILIES)
def test_a_discovered_motif_is_named_for_its_family(factor, outside_data):
    peaks = read_file(outside_data / "chip" / f"{factor}.train.fa.gz").content
    motif = discover.run(peaks, discover.DiscoverSettings(motifs=1), Progress()).motifs[0]
    best = closest(Motif(motif.name, DNA, motif.counts), jaspar(), Progress())[0]
    assert best.matrix.description.upper().startswith(FAMILIES[factor])
    assert best.e_value < 0.05
