"""What a scan gives when nothing is chosen: a background that fits, best words, and a headline."""

import numpy as np
import pytest

from motifstudio.analyses import scan
from motifstudio.analyses.common import threshold
from motifstudio.analyses.match import jaspar
from motifstudio.analyses.scan.tables import findings
from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.scanning import fitting, search
from motifstudio.formats.reading import read_file
from motifstudio.formats.word import spacings_of
from tests.analyses.test_scan import every_word, random_matrix, run, word_matrix


def drawn(random, length, letters):
    return "".join(random.choice(list(letters), length))


def chain(random, length, following):
    text = ["A"]
    for share in random.random(length):
        options = following[text[-1]]
        text.append(options[int(share * len(options))])
    return "".join(text)


def known(name):
    return next(matrix for matrix in jaspar() if matrix.name.startswith(name))


def sites_of(random, matrix, count):
    shares = matrix.counts / matrix.counts.sum(axis=1, keepdims=True)
    columns = [random.choice(list("ACGT"), count, p=column) for column in shares]
    return ["".join(site) for site in zip(*columns, strict=True)]


AT_RICH, GC_RICH = "AAAATTTTCG", "CCCCGGGGAT"
NO_CPG = {"A": "ACGT", "C": "AACCTT" * 4 + "G", "G": "ACGT", "T": "ACGT"}
ALTERNATING = {"A": "TTTTTACG", "C": "ACGT", "G": "ACGT", "T": "AAAAATCG"}
WITHOUT_SITES = {
    "AT-rich": ("CTATAAATAA", lambda r: [drawn(r, 300_000, AT_RICH)]),
    "GC-rich": ("GGGGCGGGGCC", lambda r: [drawn(r, 300, GC_RICH) for _ in range(1000)]),
    "short reads": ("CTATAAATAA", lambda r: [drawn(r, 20, AT_RICH) for _ in range(10_000)]),
    "CpG-depleted": ("CCTCCACCTCC", lambda r: [chain(r, 300_000, NO_CPG)]),
    "Markov": ("TATATATATATA", lambda r: [chain(r, 300_000, ALTERNATING)]),
    "one strand rich in A": ("AAAAGAAAAAGAAA", lambda r: [drawn(r, 300_000, "AAAAAGGCT")]),
    "mixed set": (
        "AATTATTAAATATTTAATAT",
        lambda r: [drawn(r, 500, GC_RICH if i % 10 else AT_RICH) for i in range(600)],
    ),
    "mixed sequence": (
        "AATTATTAAATATTTAATAT",
        lambda r: [drawn(r, 270_000, GC_RICH) + drawn(r, 30_000, AT_RICH)],
    ),
    "protein": ("LLAELLK", lambda r: [drawn(r, 200_000, PROTEIN.residues + "LLLLAAAEEK")]),
}


@pytest.mark.parametrize("kind", WITHOUT_SITES)
def test_p_values_are_calibrated_on_sequences_without_sites(kind):
    word, make = WITHOUT_SITES[kind]
    alphabet = PROTEIN if kind == "protein" else DNA
    sequences = Sequences.from_strings(make(np.random.default_rng(1)), alphabet)
    result = run([word_matrix(word, alphabet)], sequences, p_value=2e-3)
    assert result.significant[0] <= 2
    assert result.ranking.hits[0] == pytest.approx(result.ranking.expected[0], rel=0.3)


@pytest.mark.parametrize("word", ["W" * 12, "W" * 24])
def test_a_degenerate_motif_does_not_take_composition_for_its_sites(word):
    rows = WITHOUT_SITES["mixed set"][1](np.random.default_rng(2))
    result = run(spacings_of(word), Sequences.from_strings(rows, DNA))
    assert result.components == 2 and result.significant[0] == 0


def test_a_tree_is_judged_against_a_markov_background_too():
    sites = Sequences.from_strings(["TATATATATATA", "TACATATATGTA"] * 30, DNA)
    motif = scan.of_alignment("sites", sites, "tree", Progress())
    rows = WITHOUT_SITES["Markov"][1](np.random.default_rng(3))
    result = run([motif], Sequences.from_strings(rows, DNA))
    assert motif.tree.edges and result.fitted_order == 1 and result.significant[0] == 0


@pytest.mark.parametrize("width", [5, 9])
def test_p_values_under_a_mixture_are_sums_over_all_words(width):
    random = np.random.default_rng(width)
    rows = [drawn(random, 256, GC_RICH if i % 4 else AT_RICH) for i in range(200)]
    sequences = Sequences.from_strings(rows, DNA)
    result = run([random_matrix(random, width)], sequences, p_value=0.05)
    mixture = fitting.fit(sequences, [result.found[0].pattern], 2, True, Progress())
    assert sorted(share for share, _ in mixture) == pytest.approx([0.25, 0.75], abs=0.01)
    mass = sum(share * model.word_probabilities(width) for share, model in mixture)
    bits, hits = every_word(result)[1], findings(result).reports[0].sites
    for score, p_value in zip(hits.bits[::200], hits.p_value[::200], strict=True):
        assert (
            mass[bits >= score + 0.03].sum() <= p_value <= mass[bits >= score - 0.03].sum() + 1e-12
        )


@pytest.mark.parametrize("library", [False, True])
@pytest.mark.parametrize(("count", "flank"), [(1, 3), (20, 0), (2000, 0), (300, 4), (300, 40)])
@pytest.mark.parametrize("name", ["MA0142.", "MA0052.", "MA0079."])
def test_sites_do_not_teach_a_background_that_hides_them(name, count, flank, library):
    random, matrix = np.random.default_rng(count), known(name)
    rows = [
        drawn(random, flank, "ACGT") + site + drawn(random, flank, "ACGT")
        for site in sites_of(random, matrix, count)
    ]
    sequences, motifs = Sequences.from_strings(rows, DNA), [matrix, *jaspar()[: 12 * library]]
    fitted, uniform = (run(motifs, sequences, background=b) for b in ("auto", "uniform"))
    assert len(fitted.found[0]) >= 0.95 * len(uniform.found[0])
    assert fitted.significant[0] >= 0.95 * uniform.significant[0]


def test_bits_do_not_depend_on_what_else_is_scanned():
    alleles = ["GGACTCCATTTGCATAACAATGGCCTAGG", "GGACTCCATTTGGATAACAATGGCCTAGG"]
    for others in ([], [drawn(np.random.default_rng(0), 5000, "AATTCG")]):
        result = run([known("MA0142.1")], Sequences.from_strings(alleles + others, DNA))
        assert result.found[0].bits[:2] == pytest.approx([22.7, 16.4], abs=0.05)
        assert result.fitted_order == (0 if others else None)


def test_a_short_motif_lists_its_best_words_with_their_own_p_value(cases):
    motifs = read_file(cases / "40_short.jaspar").content
    sequences = read_file(cases / "40_perfect_sites.fa").content
    result = run(motifs, sequences)
    report = findings(result).reports[0]
    assert [report.letters(site) for site in range(len(report.sites))] == ["CACGTG"] * 20
    assert report.sites.p_value == pytest.approx(4.0**-6)
    assert result.ranking.expected[0] == pytest.approx(20 * 45 / 4**6)
    cut = threshold.at(report, report.chance, None)
    assert (cut.seen, cut.expected) == (20, pytest.approx(20 * 45 / 4**6))
    assert "20 hits to its best words (p = 0.000244)" in result.summary
    assert not len(run(motifs, sequences, best_words=False).found[0])


@pytest.mark.parametrize(("word", "p_value"), [("WGATAR", 4.0**-5), ("CANNNNNNNNTG", 4.0**-4)])
def test_tied_best_words_are_all_listed(word, p_value):
    text = drawn(np.random.default_rng(2), 50_000, "ACGT")
    result = run(spacings_of(word), Sequences.from_strings([text], DNA), strands="one")
    assert result.found[0].p_values == pytest.approx([p_value])
    assert len(result.found[0]) == pytest.approx(50_000 * p_value, rel=0.3)


def test_every_known_motif_finds_its_own_consensus():
    library = jaspar()[::10]
    rows = [DNA.decode(matrix.counts.argmax(axis=1).astype(np.uint8)) for matrix in library]
    sequences = Sequences.from_strings(rows, DNA)
    for row, found in enumerate(run(library, sequences).found):
        assert sequences.offsets[row] in found.place


def test_best_words_count_towards_the_early_refusal(monkeypatch):
    monkeypatch.setattr(search, "MOST_HITS", 100)
    sequences = Sequences.from_strings([drawn(np.random.default_rng(3), 9000, "ACGT")], DNA)
    with pytest.raises(UserError, match=r"Chance alone.*best words turned off"):
        run([word_matrix("ACG")], sequences)


def test_the_best_hits_lead_when_the_total_is_what_chance_gives():
    random, word = np.random.default_rng(4), "TACTGTATATATATACAGTC"
    plain = [drawn(random, 40_000, "ACGT") for _ in range(6)]
    sequences = Sequences.from_strings([word.join(plain)], DNA)
    motifs = [word_matrix(word), word_matrix("GGCATCGATTCAGC")]
    result = run(motifs[:1], sequences, p_value=2e-3)
    report = findings(result).reports[0]
    count = (report.sites.q_value <= 0.05).sum()
    assert 5 <= count <= 12 and result.ranking.q_value[0] > 0.05
    for text in (result.summary, report.sentence):
        assert text.startswith(f"{count} hits stand out from chance (q ≤ 0.05). In all, ")
    cut = threshold.at(report, report.chance, None)
    assert cut.sentence.startswith(f"The best {count} hits stand out") and cut.real > 0.9 * count
    assert report.brief.startswith(f"{count} of ")
    assert run(motifs, sequences, p_value=2e-3).summary.startswith(f"{word}: {count} hits stand")
    assert run(motifs[1:], sequences, p_value=2e-3).summary.startswith("Nothing stands out")
