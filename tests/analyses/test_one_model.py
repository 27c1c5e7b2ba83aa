"""A named model is one fitted object, whichever view or command asks for it."""

import numpy as np
import pytest

from motifstudio.analyses import build_hmm, discover, match, motif_models, scan, score
from motifstudio.analyses.build_hmm import trace
from motifstudio.analyses.common import classic_report, motif_score
from motifstudio.analyses.discover import tables
from motifstudio.analyses.scan import tables as scan_report
from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.formats.reading import read_file
from tests.benchmarks import hmm as benchmark


def own_costs(result, report, text, index=0):
    scorer, strands = (
        motif_score.scorer_of(result, index, report),
        "both" if report.stranded else "one",
    )
    return scorer.letter_costs(scorer.alphabet.encode(text.encode()), strands, Progress())


def test_a_damaging_snp_scores_as_in_the_scan_on_either_strand(cases):
    alleles = (cases / "42_alleles.fa").read_text().split()[1::2]
    (matrix,) = (known for known in match.jaspar() if known.name == "MA0142.1")
    found = scan.run(
        [matrix], Sequences.from_strings(alleles, DNA), scan.ScanSettings(), Progress()
    )
    (report,) = scan_report.findings(found).reports
    for allele, bits in zip(alleles, (22.7, 16.4), strict=True):
        plus, minus = (own_costs(found, report, t) for t in (allele, benchmark.opposite(allele)))
        assert (round(plus.bits, 1), round(minus.bits, 1)) == (bits, bits)
        assert plus.reverse != minus.reverse
        assert plus.letter_bits == pytest.approx(minus.letter_bits[::-1])
        assert np.abs(report.sites.bits - plus.bits).min() < 1e-4
    for text in ("A", "NNN", "CATTTGNATAACAATG"):
        costs = own_costs(found, report, text)
        assert costs.letter_bits.sum() == pytest.approx(costs.bits)


def test_a_scan_with_a_tree_is_tried_with_that_tree():
    donors = Sequences.from_strings(benchmark.donors(), DNA)
    motif = scan.of_alignment("donor", donors, "tree", Progress())
    settings = scan.ScanSettings(p_value=0.01)
    found = scan.run(
        [motif], Sequences.from_strings(benchmark.donors()[:40], DNA), settings, Progress()
    )
    (report,) = scan_report.findings(found).reports
    plus = np.flatnonzero(~report.sites.reverse)
    assert motif.tree.edges and len(plus) > 20
    tried = [own_costs(found, report, report.letters(site)).bits for site in plus]
    assert tried == pytest.approx(report.sites.bits[plus], abs=1e-4)


@pytest.mark.parametrize("order", [0, 2])
def test_a_discovered_motif_gives_a_sequence_the_bits_of_its_best_site(examples, order):
    sequences = read_file(examples / "crp_promoters.fa", Progress()).content
    found = discover.run(sequences, discover.DiscoverSettings(background_order=order), Progress())
    report = tables.findings(found).reports[0]
    sites = report.sites
    for holder in np.unique(sites.sequence[report.believed]):
        tried = own_costs(found, report, sequences.text(holder))
        assert tried.bits == pytest.approx(sites.bits[sites.sequence == holder].max(), abs=0.01)


def test_a_classic_motif_gives_its_sites_their_bits(cases):
    run = read_file(cases / "classic_gibbs.txt", Progress()).content
    report = classic_report.findings(run).reports[0]
    called = np.flatnonzero(report.believed)
    scorer = motif_score.scorer_of(run, 0, report)
    words = report.sites.take(called).letters(report.sequences)
    tried = [scorer.letter_costs(word, "one", Progress()).bits for word in words]
    assert tried == pytest.approx(report.sites.bits[called])


@pytest.mark.parametrize("kind", ["fn3", "sites", "gapped DNA"])
def test_path_try_a_sequence_and_score_agree(kind):
    alignment = {
        "fn3": benchmark.read_seed(benchmark.FN3),
        "sites": Sequences.from_strings(benchmark.donors(), DNA),
        "gapped DNA": Sequences.from_strings(["ACGTTTGCA"] * 9 + ["ACG--TGCC"] * 30, DNA),
    }[kind]
    texts = [alignment.ungapped.text(row) for row in (0, 20)]
    texts += [] if alignment.alphabet is PROTEIN else [benchmark.opposite(texts[0])]
    queries = Sequences.from_strings(texts, alignment.alphabet)
    models = motif_models.run(alignment, Progress(), ["profile", "branched"])
    for name, lanes in (("profile", 1), ("branched", None)):
        built = build_hmm.run(alignment, build_hmm.HmmSettings(lanes=lanes), Progress())
        scored = score.run(alignment, queries, score.ScoreSettings(model=name), Progress())
        for index, record in enumerate(scored.records()):
            path = trace.trace(built, "It", queries[index], Progress())
            tried = motif_models.letter_costs(models, name, queries[index], Progress())
            assert [path.bits, tried.bits] == pytest.approx([record["bits"]] * 2)
            assert path.reverse == tried.reverse == (record["strand"] == "-") == (index == 2)
            assert [str(step.state) for step in path.steps] == record["path"]
            posterior = build_hmm.posterior(built, queries[index], Progress())
            first = path.steps[0]
            if first.position:
                chance = posterior.match[first.position - 1, 0]
                assert chance >= first.confidence * path.lane_probabilities[path.lane] - 1e-6
