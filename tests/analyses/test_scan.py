import itertools
import math
from dataclasses import replace

import numpy as np
import pytest

from motifstudio.analyses import scan
from motifstudio.analyses.common import histogram, threshold
from motifstudio.analyses.match import jaspar
from motifstudio.analyses.scan import ScanSettings
from motifstudio.analyses.scan.tables import findings
from motifstudio.core.alphabet import DNA, PROTEIN, RNA
from motifstudio.core.errors import Cancelled, UserError
from motifstudio.core.markov import Markov
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.forest import Edge, Forest
from motifstudio.engine.scanning import kmer_filter, search
from motifstudio.formats.reading import read_file


def run(motifs, sequences, control=None, threads=1, **settings):
    return scan.run(motifs, sequences, ScanSettings(**settings), Progress(threads=threads), control)


def random_sequences(random, lengths, alphabet=DNA, letters=None):
    letters = list(letters or alphabet.residues)
    return Sequences.from_strings(["".join(random.choice(letters, n)) for n in lengths], alphabet)


def random_matrix(random, width, alphabet=DNA):
    shares = random.dirichlet([0.4] * alphabet.size, width)
    return Motif("random", alphabet, random.multinomial(30, shares).astype(float))


def word_matrix(word, alphabet=DNA):
    return Motif(word, alphabet, 20 * np.eye(alphabet.size)[alphabet.encode(word.encode())])


def random_tree(random, width, alphabet=DNA):
    size, order = alphabet.size, random.permutation(width).tolist()
    edges = tuple(Edge(order[random.integers(i)], order[i], 1.0) for i in range(1, width - 1))
    roots = random.dirichlet([1] * size, width)
    tables = random.dirichlet([0.5] * size, (len(edges), size))
    tree = Forest(alphabet, np.arange(width), roots, np.full(size, 1 / size), edges, tables)
    return replace(random_matrix(random, width, alphabet), tree=tree)


def bits_of(motif, words, frequencies):
    columns = np.arange(words.shape[1])
    if motif.tree is None:
        counts = motif.counts
        shares = ((counts + frequencies) / (counts.sum(axis=1, keepdims=True) + 1))[columns, words]
    else:
        shares = motif.tree.probabilities[columns, words]
        for edge, table in zip(motif.tree.edges, motif.tree.conditionals, strict=True):
            shares[:, edge.child] = table[words[:, edge.parent], words[:, edge.child]]
    return np.log2(shares / frequencies[words]).sum(axis=1)


def mass_of_words(result, order):
    size, width = result.sequences.alphabet.size, result.motifs[0].width
    if order is None:
        return np.full(size**width, 1 / size**width)
    model = Markov.fit(result.sequences, order, Progress())
    return (model.on_both_strands() if result.both_strands else model).word_probabilities(width)


def every_word(result):
    """Each word of the motif's width, with its bits, its probability and its p-value."""
    motif, size = result.motifs[0], result.sequences.alphabet.size
    width = motif.width
    words = np.indices([size] * width, np.uint8).reshape(width, -1).T
    mass = mass_of_words(result, result.settings.order)
    bits = bits_of(motif, words, result.frequencies)
    order = np.argsort(-bits)
    p_values = mass[order].cumsum()[np.searchsorted(-bits[order], -bits + 1e-9) - 1]
    return words, bits, mass, p_values


def windows_of(result, width):
    """(sequence, start, reverse, word) for each window, with a palindrome's once."""
    for index in range(len(result.sequences)):
        codes = result.sequences[index]
        for start in range(len(codes) - width + 1):
            word = codes[start : start + width]
            if word.max() < result.sequences.alphabet.size:
                yield index, start, False, word
                if result.both_strands and (word != 3 - word[::-1]).any():
                    yield index, start, True, 3 - word[::-1]


def places(hits):
    return list(
        zip(hits.sequence.tolist(), hits.start.tolist(), hits.reverse.tolist(), strict=True)
    )


@pytest.mark.parametrize("make", [random_matrix, random_tree])
@pytest.mark.parametrize(
    ("alphabet", "width", "background"),
    [
        *[(DNA, *pair) for pair in itertools.product([3, 6, 7], ["uniform", 0, 1, 2])],
        (DNA, 4, 5),
        (RNA, 5, 1),
        (PROTEIN, 3, "uniform"),
        (PROTEIN, 3, 1),
    ],
)
def test_hits_and_statistics_are_those_of_brute_force(make, alphabet, width, background):
    random = np.random.default_rng(width)
    letters = (alphabet.residues + "AAC") * 6 + "X"
    sequences = random_sequences(random, [700, 0, 2, width, 300], alphabet, letters)
    result = run([make(random, width, alphabet)], sequences, p_value=0.0703, background=background)
    words, bits, mass, p_values = every_word(result)
    windows = list(windows_of(result, width))
    numbers = np.array([w[3] for w in windows]) @ alphabet.size ** np.arange(width)[::-1]
    passing = p_values[numbers] <= 0.0703
    report = findings(result).reports[0]

    assert passing.any()
    assert places(report.sites) == [w[:3] for w in itertools.compress(windows, passing)]
    assert report.sites.bits == pytest.approx(bits[numbers[passing]], abs=1e-5)
    assert report.sites.p_value == pytest.approx(p_values[numbers[passing]], rel=1e-6)
    assert report.why(0).bits == pytest.approx(report.sites.bits[0], abs=1e-5)

    strands = 1 + result.both_strands * (words != 3 - words[:, ::-1]).any(axis=1)
    if background == "uniform":
        mass = mass_of_words(result, result.fitted_order)
    weight = sum(not w[2] for w in windows) * mass * strands * (p_values <= 0.0703)
    expected = [weight[bits >= cut].sum() for cut in report.chance.bits]
    assert report.chance.expected == pytest.approx(expected, rel=1e-6)
    assert report.chance.seen.tolist() == [
        (report.sites.bits >= c).sum() for c in report.chance.bits
    ]


@pytest.mark.parametrize(("make", "background"), [(random_matrix, 2), (random_tree, 0)])
def test_p_values_on_a_grid_are_those_of_a_score_within_a_hundredth_of_a_bit(make, background):
    random = np.random.default_rng(3)
    sequences = random_sequences(random, [5000], letters="AACGTT")
    result = run([make(random, 9)], sequences, p_value=0.1, background=background)
    _, bits, mass, p_values = every_word(result)
    assert (p_values <= 0.1).sum() > 8192
    hits = findings(result).reports[0].sites
    for score, p_value in zip(hits.bits[::20], hits.p_value[::20], strict=True):
        assert mass[bits >= score + 0.01].sum() <= p_value <= mass[bits >= score - 0.01].sum()


def test_ties_on_a_grid_have_the_binomial_p_value():
    word = "ACGGTCATTGCAAGTCCATG"
    sequences = Sequences.from_strings([word, "TTTT" + word[4:]], DNA)
    hits = findings(run([word_matrix(word)], sequences)).reports[0].sites
    within_four = sum(math.comb(20, k) * 3**k for k in range(5))
    assert hits.p_value == pytest.approx([4.0**-20, within_four / 4**20])


@pytest.mark.parametrize("width", [6, 8, 9, 12, 17, 24, 25, 40, 200])
@pytest.mark.parametrize("tree", [False, True])
@pytest.mark.parametrize("indexed", [False, True])
def test_the_kmer_filter_misses_nothing_at_any_width_or_seam(width, tree, indexed, monkeypatch):
    monkeypatch.setattr(kmer_filter, "FEWEST_PWMS_TO_INDEX", 0 if indexed else 3)
    random = np.random.default_rng(width)
    motif = random_tree(random, width) if tree and width < 200 else random_matrix(random, width)
    sequences = random_sequences(random, [3000, 250, 30], letters="ACGT" * 200 + "N")
    monkeypatch.setattr(search, "_STRETCH", 777)
    result = run([motif], sequences, threads=2, p_value=0.02)
    windows, hits = list(windows_of(result, width)), findings(result).reports[0].sites
    bits = bits_of(motif, np.array([w[3] for w in windows]), result.frequencies)
    # The grid may blur the threshold a little.
    surely, possibly = (
        {w[:3] for w in itertools.compress(windows, bits >= hits.bits.min() + margin)}
        for margin in (0.1, -1e-4)
    )
    assert surely <= set(places(hits)) <= possibly
    assert len(hits) == pytest.approx(0.02 * len(windows), rel=0.35)


def test_hits_are_those_of_moods():
    moods = pytest.importorskip("MOODS.scan")
    tools = pytest.importorskip("MOODS.tools")
    sequences = random_sequences(np.random.default_rng(0), [100_000])
    library = [matrix for matrix in jaspar()[::40] if matrix.width > 10]
    result = run(library, sequences, strands="one", background="uniform")
    matrices = [tools.log_odds(m.counts.T.tolist(), [0.25] * 4, 1) for m in library]
    cuts = [tools.threshold_from_p(m, [0.25] * 4, 1e-4) for m in matrices]
    theirs = moods.scan_dna(sequences.text(0), matrices, [0.25] * 4, [c - 0.01 for c in cuts])
    for found, matches, cut in zip(result.found, theirs, cuts, strict=True):
        nats = {match.pos: match.score for match in matches}
        assert found.bits * math.log(2) == pytest.approx([nats[p] for p in found.place], abs=1e-4)
        assert {p for p in nats if nats[p] > cut + 0.01} <= set(found.place.tolist())
    assert result.ranking.hits.sum() > 100


def test_q_values_are_benjamini_and_hochbergs():
    random = np.random.default_rng(1)
    text = random_sequences(random, [4000]).text(0) + "TTGACGCAT" * 12
    result = run([word_matrix("TTGACGCAT")], Sequences.from_strings([text], DNA), p_value=0.02)
    hits = findings(result).reports[0].sites
    shares = [p * 2 * (len(text) - 8) / (hits.p_value <= p).sum() for p in hits.p_value]
    expected = [min(1, *np.compress(hits.p_value >= p, shares)) for p in hits.p_value]
    assert hits.q_value == pytest.approx(expected)
    assert (hits.q_value < 0.01).sum() == 12


def test_threads_do_not_change_the_result():
    sequences = random_sequences(np.random.default_rng(2), [20_000, 9000])
    one, three = (run(jaspar()[:60], sequences, threads=n, background=1) for n in (1, 3))
    for a, b in zip(one.found, three.found, strict=True):
        for name in ("place", "reverse", "bits", "level", "p_values", "q_values", "expected"):
            assert np.array_equal(getattr(a, name), getattr(b, name))


@pytest.mark.parametrize("controlled", [False, True])
def test_a_planted_motif_ranks_first_and_chance_is_not_called_enriched(controlled):
    random = np.random.default_rng(4)
    library = [*jaspar()[::8], word_matrix("TTGACGCATA"), word_matrix("AAAAAAAAAAAA")]
    plain, other = (random_sequences(random, [1000] * count) for count in (100, 150))
    control = other if controlled else None
    p_values = run(library, plain, control, p_value=1e-3).ranking.p_value
    assert (p_values < 0.05).mean() < 0.08
    assert p_values.min() > 0.05 / len(library)

    planted = Sequences.from_strings([plain.text(i) + "TTGACGCATA" for i in range(100)], DNA)
    result = run(library, planted, control)
    ranking = result.ranking
    assert ranking.name[0] == "TTGACGCATA"
    assert ranking.q_value[0] < 1e-10
    assert ranking.enrichment[0] == pytest.approx(ranking.hits[0] / ranking.expected[0])
    assert "most surely TTGACGCATA" in result.summary


@pytest.mark.parametrize(("width", "p_value", "error"), [(6, 0.004, 1e-6), (9, 0.1, 0.01)])
def test_skewed_sequences_change_what_is_expected_but_not_the_hits(width, p_value, error):
    random = np.random.default_rng(width)
    pieces = random.choice(["A", "T", "AAT", "TTA", "C", "G", "GC"], 20_000)
    sequences = Sequences.from_strings(["".join(pieces)], DNA)
    result = run([random_matrix(random, width)], sequences, p_value=p_value, background="uniform")
    words, _, _, p_values = every_word(result)
    passing, windows = p_values <= p_value, len(sequences.codes) - width + 1
    assert set(result.found[0].p_values.round(3)) <= set(p_values[passing].round(3))
    assert result.fitted_order == 2
    mass = mass_of_words(result, 2)
    strands = 1 + (words != 3 - words[:, ::-1]).any(axis=1)
    expected = windows * (mass * strands)[passing].sum()
    assert result.ranking.expected[0] == pytest.approx(expected, rel=error)


def test_at_rich_dna_enriches_nothing_but_what_is_planted(examples):
    genome = read_file(examples / "haemophilus_influenzae.fa.gz").content.text(0)[:500_000]
    library = [*jaspar()[::8], word_matrix("TTGACGCATA")]
    drawn = random_sequences(np.random.default_rng(6), [500_000], letters="AATTCG").text(0)
    for text in (drawn, genome):
        planted = "TTGACGCATA".join(text[at : at + 1000] for at in range(0, len(text), 1000))
        ranking = run(library, Sequences.from_strings([planted], DNA)).ranking
        assert ranking.name[0] == "TTGACGCATA"
        assert 1 <= (ranking.q_value <= 0.05).sum() <= 8


def test_a_tree_rejects_the_combinations_that_a_matrix_invents():
    sites = Sequences.from_strings(["AGCTTAGC", "AGGTTACC"] * 30, DNA)
    sequences = Sequences.from_strings(["AGCTTAGC", "AGGTTACC", "AGCTTACC"], DNA)
    bits = {}
    for model in ("matrix", "tree"):
        motif = scan.of_alignment("sites", sites, model, Progress())
        bits[model] = run([motif], sequences, p_value=0.01, strands="one").found[0].bits
    assert bits["matrix"] == pytest.approx([bits["matrix"][0]] * 3)
    assert bits["tree"][2] < bits["tree"][0] - 3


def test_reports_are_made_once_and_serve_the_views():
    sequences = random_sequences(np.random.default_rng(5), [3000] * 3)
    result = run([word_matrix("ACGT"), *jaspar()[100:110]], sequences, p_value=1e-3)
    reports = findings(result).reports
    assert reports[0] is reports[0] is next(iter(reports)) is reports[-11] is reports[:2][0]
    assert [report.name for report in reports] == list(result.ranking.name)
    for report, expected in zip(reports, result.ranking.expected, strict=True):
        cut = threshold.at(report, report.chance, None)
        assert cut.seen == len(report.sites)
        assert report.chance.expected[0] == expected >= cut.expected - 1e-9
        for measure in range(3):
            bars = histogram.by_measure([report], histogram.Binning(measure))
            assert bars.counts.sum() == len(report.sites)
        assert list(report.table(report.believed))[-3:] == ["bits", "p_value", "q_value"]
    assert "Only the best words are listed" in result.notices[0]


def test_guesses_and_dead_ends_are_noticed():
    matrix = word_matrix("TTGACGCATA")
    unsized = replace(matrix, counts=matrix.counts / 20, sites_known=False)
    rich = Sequences.from_strings(["TTGACGCATA" + "AT" * 200], DNA)
    result = run([unsized], rich)
    assert result.found[0].bits == pytest.approx(run([matrix], rich).found[0].bits)
    assert "20 was assumed" in result.notices[0]
    assert "Markov background of order 1" in findings(result).method[0]
    assert "Markov model of order" in findings(run([matrix], rich, background="uniform")).method[0]
    assert "long enough" in run([matrix], Sequences.from_strings(["ACGTNACGTACG"], DNA)).notices[0]


def test_too_many_hits_are_refused_whether_foreseen_or_not(monkeypatch):
    monkeypatch.setattr(search, "MOST_HITS", 1000)
    sequences = Sequences.from_strings(["A" * 5000], DNA)
    with pytest.raises(UserError, match="Chance alone"):
        run([word_matrix("ACGTACGA")], sequences, p_value=0.5)
    with pytest.raises(UserError, match="already found"):
        run([word_matrix("AAAAAAAA")], sequences)


@pytest.mark.parametrize(
    ("motif", "alphabet", "settings", "complaint"),
    [
        (word_matrix("ACD", PROTEIN), DNA, {}, "is Protein"),
        (word_matrix("A" * 201), DNA, {}, "201 columns"),
        (word_matrix("ACD", PROTEIN), PROTEIN, {"strands": "both"}, "one strand"),
        (word_matrix("ACD", PROTEIN), PROTEIN, {"background": 3}, "order 2"),
        (random_tree(np.random.default_rng(0), 40), DNA, {"background": 5}, "too many columns"),
    ],
)
def test_what_cannot_work_is_refused(motif, alphabet, settings, complaint):
    with pytest.raises(UserError, match=complaint):
        run([motif], Sequences.from_strings(["ACGT"], alphabet), **settings)


def test_cancelling_stops_a_scan():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        scan.run(jaspar(), Sequences.from_strings(["ACGT"], DNA), ScanSettings(), progress)
