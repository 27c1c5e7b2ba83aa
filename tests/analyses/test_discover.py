from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.analyses import discover
from motifstudio.analyses.discover import DiscoverSettings, explain, search_input
from motifstudio.analyses.discover.edit_motif import flipped, resized
from motifstudio.core.alphabet import DNA, PROTEIN, RNA
from motifstudio.core.errors import Cancelled, UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.discovery.results import MotifPreview
from motifstudio.formats.reading import read_file
from tests.known_sites import crp_hits, uptake_cores_called
from tests.planting import (
    calibration_error,
    from_rows,
    is_exact,
    matrix_of,
    plant,
    recovery,
    truth,
)

WORD, OTHER_WORD = "GATTACAGGCAG", "AGCGTAAGTG"


def search(sequences, control=None, start=None, threads=1, **settings):
    progress = Progress(threads=threads)
    return discover.run(sequences, DiscoverSettings(**settings), progress, control, start)


def proven(found):
    return [fit for fit in found.fits if fit.is_proven]


def names(found):
    return [motif.name for motif in proven(found)]


def assert_explained(found):
    for m, motif in enumerate(found.fits):
        sites = motif.sites
        for index in np.linspace(0, len(sites) - 1, min(len(sites), 60)).astype(int):
            why = explain(found, m, index)
            assert why.letter_bits.sum() == pytest.approx(sites.bits[index], abs=1e-9)
            log_odds = why.letter_bits.sum() + why.own_letters_bits + why.prior_bits
            log_odds += why.local_bits + why.position_bits
            log_odds += why.other_strand_bits + why.competition_bits
            assert 1 / (1 + 2**-log_odds) == pytest.approx(sites.probability[index], rel=1e-9)
            assert why.own_letters_bits <= 1e-9
            assert why.competition_bits <= 1e-9 or motif.occupancy is not None
        assert motif.chance.seen.tolist() == [(sites.bits >= t).sum() for t in motif.chance.bits]


@pytest.fixture(scope="module")
def two_motifs():
    planted = plant(0, [matrix_of(WORD, 0.92), matrix_of(OTHER_WORD, 0.92)], 80)
    return planted, search(planted.sequences)


@pytest.fixture(scope="module")
def crp(examples):
    return read_file(examples / "crp_promoters.fa").content


def test_crp_is_a_spaced_palindrome(crp):
    found = search(crp)
    (motif,) = proven(found)
    assert "TGTGANNNNNNTCACA" in motif.name
    assert motif.palindromic and not motif.active.all() and not motif.sites.reverse.any()
    true, false = crp_hits(found)
    assert true >= 21 and false <= 2
    assert_explained(found)


def test_uptake_sequence_with_its_flanks(examples):
    genome = read_file(examples / "haemophilus_influenzae.fa.gz").content
    found = search(genome, threads=2)
    # The ribosome binding site follows, and not the many patterns of codons.
    assert any("AGGA" in name for name in names(found)) and len(names(found)) < 6
    assert "AAGTGCGGT" in found.fits[0].name and found.fits[0].sites.width >= 27
    assert uptake_cores_called(found) >= 0.97
    assert_explained(found)


def test_both_lipocalin_motifs(outside_data):
    found = names(search(read_file(outside_data / "classic" / "lipocalin.fa").content))
    assert len(found) == 2
    assert any("GXW" in name for name in found) and any("TDY" in name for name in found)


def test_two_motifs_and_no_third(two_motifs):
    planted, found = two_motifs
    assert names(found) == [WORD, OTHER_WORD]
    for which, motif in enumerate(proven(found)):
        assert min(recovery(planted, motif, which)) > 0.8
        sites = motif.sites
        assert np.abs(sites.frequency - sites.probability).mean() < 0.03
        assert np.mean(sites.in_map == sites.called) > 0.97
        assert sum(chain.agrees for chain in motif.chains) >= 2
        letters = np.eye(4)[sites.letters(found.sequences)]
        assert np.tensordot(sites.probability, letters, 1) == pytest.approx(motif.counts, abs=1)
    assert_explained(found)


def test_a_seed_fixes_the_result_whatever_the_threads(two_motifs):
    planted, found = two_motifs
    for one, other in zip(proven(found), proven(search(planted.sequences, threads=3)), strict=True):
        assert np.array_equal(one.sites.log_odds, other.sites.log_odds)
        assert np.array_equal(one.sites.frequency, other.sites.frequency)


def test_random_sequence_has_no_motif():
    shapes = [(20, 100), (1, 5000), (300, 20), (100, 200)] * 2
    sets = [plant(n, [], 0, *shape, [0.3, 0.2, 0.2, 0.3]) for n, shape in enumerate(shapes)]
    sets.append(plant(0, [], 0, 10, 150, alphabet=PROTEIN))
    assert not any(proven(search(planted.sequences)) for planted in sets)


def test_patchy_composition_is_no_motif_and_hides_none():
    random = np.random.default_rng(0)
    shares = [np.r_[1 - gc, gc, gc, 1 - gc] / 2 for gc in random.uniform(0.25, 0.75, 400)]
    rows = np.array([random.choice(4, 100, p=share) for share in shares])
    assert not proven(search(from_rows(rows)))
    rows[:50, 40:48] = DNA.encode(b"GATCAAGT")
    assert names(search(from_rows(rows))) == ["GATCAAGT"]


def test_probabilities_are_calibrated_and_chance_estimates_the_real_count():
    planted = plant(1, [matrix_of(WORD, 0.75)], 1000, 1000)
    (motif,) = proven(search(planted.sequences, motifs=1))
    sites, chance = motif.sites, motif.chance
    assert calibration_error(sites.probability, is_exact(planted, sites)) < 0.03
    matched = truth(planted, sites)
    real = [len(set(matched[(sites.bits >= t) & (matched >= 0)])) for t in chance.bits]
    # Chance matches are Poisson; the rest allows for the steps in a matrix of equal columns.
    assert (np.abs(chance.seen - chance.expected - real) < 4 * np.sqrt(chance.expected) + 25).all()
    assert chance.expected[0] > chance.seen[0] / 2


def test_a_short_common_motif_is_not_lost_in_the_background():
    planted = plant(0, [matrix_of("GAATGC")], 3000, 3000, 50)
    found = search(planted.sequences, motifs=1)
    assert names(found) == ["GAATGC"] and found.background.order == 0


def test_long_spaced_motif():
    planted = plant(2, [matrix_of("GATAAG" + "N" * 17 + "AGGACA", 0.92)], 60)
    (motif,) = proven(search(planted.sequences))
    assert min(recovery(planted, motif)) > 0.8
    assert motif.sites.width in range(29, 32) and motif.active.sum() <= 16


def test_a_near_palindrome_lists_each_site_once():
    planted = plant(0, [matrix_of("GGAGACGTCTCN", 0.95)], 300, 300)
    found = search(planted.sequences, motifs=1)
    sites = found.fits[0].sites
    assert not found.fits[0].palindromic and (sites.probability > 0.9).sum() > 270
    assert max(explain(found, 0, n).other_strand_bits for n in range(len(sites))) > 0.5
    assert_explained(found)


def test_the_single_site_is_preferred_to_its_commonest_pair():
    planted = plant(0, [matrix_of("GGAATGCANNGGAATGCA"), matrix_of("GGAATGCA")], 200, 400)
    assert names(search(planted.sequences, motifs=1)) == ["GGAATGCA"]


@pytest.mark.parametrize(("alphabet", "word"), [(RNA, "UGUACAUU"), (PROTEIN, "WDEHKLMC")])
def test_one_strand(alphabet, word):
    planted = plant(0, [matrix_of(word, 0.95, alphabet)], 50, 50, 60, alphabet=alphabet)
    found = search(planted.sequences)
    assert names(found) == [word] and not found.fits[0].sites.reverse.any()
    assert_explained(found)
    with pytest.raises(UserError, match="one strand"):
        flipped(found, 0)


@pytest.mark.parametrize("mode", ["one", "zero-or-one"])
def test_limits_per_sequence(mode):
    planted = plant(3, [matrix_of(WORD, 0.9), matrix_of(OTHER_WORD)], 36, 40, one_each=True)
    found = search(planted.sequences, sites=mode, motifs=2)
    assert len(proven(found)) == 2
    for motif in proven(found):
        totals = np.bincount(motif.sites.sequence, motif.sites.probability, 40)
        assert totals.max() <= 1 + 1e-9 and (totals.min() > 0.7) == (mode == "one")
    assert_explained(found)


@pytest.mark.parametrize("width", [3, 8, 17, 60])
def test_a_given_width_is_kept(two_motifs, width):
    found = search(two_motifs[0].sequences, width=width, motifs=1)
    assert [motif.sites.width for motif in proven(found)] == [width] * (width > 3)


@pytest.mark.parametrize("decoy", ["A" * 10, "A" * 25, "CA" * 6, "CAG" * 12])
def test_simple_repeats_do_not_win(decoy):
    rows = plant(0, [matrix_of(decoy)], 100, length=60, one_each=True).sequences.rows
    planted = plant(1, [matrix_of(WORD, 0.95)], 30, length=60)
    rows = np.hstack([rows, planted.sequences.rows])
    found = search(from_rows(np.array([np.roll(row, 60 * (n % 2)) for n, row in enumerate(rows)])))
    assert names(found)[0] == WORD


@pytest.mark.parametrize("unit", ["GA", "T", "CAG"])
def test_a_repeat_that_every_sequence_holds_is_a_motif_labelled_as_one(unit):
    random = np.random.default_rng(0)
    rows = random.integers(4, size=(200, 100))
    for row, at, copies in zip(
        rows, random.integers(75, size=200), random.integers(12, 19, 200), strict=True
    ):
        row[at : at + copies] = DNA.encode((unit * 18).encode())[:copies]
    first = proven(search(from_rows(rows)))[0]
    assert first.is_repeat and (unit * 6)[:6] in first.name
    assert len(set(first.sites.sequence[first.sites.called])) > 180


def test_the_constant_flanks_of_reads_are_set_aside():
    reads = plant(0, [matrix_of("TGACGTCATC")], 300, 1000, 20, one_each=True).sequences.rows
    left, right = "GGGAGCTCAGAATAAACGCTCAA", "TTCGACATGAGGCCCGG"
    flanks = [np.tile(DNA.encode(flank.encode()), (1000, 1)) for flank in (left, right)]
    found = search(from_rows(np.hstack([flanks[0], reads, flanks[1]])))
    assert names(found) in (["TGACGTCATC"], ["GATGACGTCA"])
    assert [DNA.decode(f.counts.argmax(axis=1).astype(np.uint8)) for f in found.set_aside] == [
        left,
        right,
    ]
    assert {(f.start[0], f.end[0]) for f in found.set_aside} == {(0, 23), (43, 60)}


def test_a_diverged_repeat_family_is_set_aside_and_shown():
    random = np.random.default_rng(0)
    planted = plant(0, [matrix_of(WORD, 0.92)], 100, 400, 300, one_each=True)
    rows, element = planted.sequences.rows.copy(), random.integers(4, size=200)
    for row in rows[250:]:
        copy = np.where(random.random(200) < 0.12, random.integers(4, size=200), element)
        piece = copy[random.integers(60) :][: random.integers(70, 200)]
        at = random.integers(301 - len(piece))
        row[at : at + len(piece)] = piece if random.random() < 0.5 else 3 - piece[::-1]
    found = search(from_rows(rows))
    assert names(found) == [WORD]
    family = found.set_aside[0]
    assert len(set(family.sequence)) > 130 and family.sequence.min() >= 250
    strands = [DNA.decode(codes.astype(np.uint8)) for codes in (element, 3 - element[::-1])]
    consensus = DNA.decode(family.counts.argmax(axis=1).astype(np.uint8))
    assert len(consensus) > 150 and any(consensus[15:-15] in strand for strand in strands)


def test_overlapping_reads_and_duplicate_peptides_make_no_motif():
    genome = np.random.default_rng(0).integers(4, size=3000)
    assert not proven(search(from_rows(np.lib.stride_tricks.sliding_window_view(genome, 50)[::7])))
    peptides = plant(0, [], 0, 200, 12, alphabet=PROTEIN).sequences.rows
    assert not proven(search(from_rows(np.vstack([peptides, *[peptides[:2]] * 5]), PROTEIN)))


def test_the_spread_and_position_of_sites_are_learned():
    random = np.random.default_rng(0)
    rows = random.integers(4, size=(300, 200))
    for row in rows[:240]:
        at = int(random.normal(140, 6))
        row[at : at + 8] = DNA.encode(b"GATCAAGT")
    (motif,) = proven(found := search(from_rows(rows)))
    assert motif.occupancy == pytest.approx(0.8, abs=0.03) and motif.sites_if_any < 1.1
    assert motif.position_density.argmax() / len(motif.position_density) == pytest.approx(
        0.72, abs=0.04
    )
    assert_explained(found)
    (anywhere,) = proven(search(plant(0, [matrix_of(WORD, 0.95)], 200).sequences))
    assert anywhere.occupancy is None and anywhere.position_density is None


def test_a_motif_that_is_really_two_is_split():
    words = "HRDLKPENILLDWSAGC", "HRDLKCMYFQWTPYGNH"
    planted = plant(
        0, [matrix_of(w, 0.6, PROTEIN) for w in words], 40, 40, 200, alphabet=PROTEIN, one_each=True
    )
    best = [fit.counts.argmax(axis=1).astype(np.uint8) for fit in proven(search(planted.sequences))]
    assert sorted(map(PROTEIN.decode, best)) == sorted(words)


def test_candidates_are_shown_when_nothing_pays_and_e_values_bound_chance():
    searches = [search(plant(seed, [], 0, 12, 150).sequences, motifs=2) for seed in range(10)]
    assert all(len(found.candidates) in (1, 2) and not found.motifs for found in searches)
    assert sum(found.fits[0].e_value < 2 for found in searches) <= 2
    assert all(found.fits[0].e_value <= found.fits[-1].e_value for found in searches)
    assert_explained(searches[0])


def test_a_large_input_is_learned_from_a_sample_and_listed_whole(monkeypatch):
    planted = plant(0, [matrix_of(WORD, 0.92)], 1500, 3000, 40, one_each=True)
    whole = search(planted.sequences, motifs=1).fits[0]
    monkeypatch.setattr(search_input, "MOST_LEARNED", 40_000)
    monkeypatch.setattr(search_input, "BATCH", 50_000)
    found = search(planted.sequences, motifs=1)
    assert "random sample of 1,000 sequences" in found.notices[0]
    assert recovery(planted, found.fits[0]) == pytest.approx(recovery(planted, whole), abs=0.02)
    assert abs(found.fits[0].sites.frequency - found.fits[0].sites.probability).mean() < 0.05
    assert_explained(found)


def test_aligned_sites_leave_no_empty_candidate(examples):
    found = search(read_file(examples / "splice_donors.txt").content)
    assert "GT" in names(found)[0] and all(fit.counts.sum() > 0 for fit in found.fits)


def test_transcripts_keep_their_strand():
    rows = np.random.default_rng(0).integers(4, size=(300, 60))
    for row, at in zip(rows, np.random.default_rng(1).integers(50, size=300), strict=True):
        row[at : at + 8] = DNA.encode(b"TGTACATT")
    assert names(search(from_rows(rows))) == ["TGTACATT"]


def test_duplicates_do_not_win_but_their_sites_are_listed():
    planted = plant(0, [matrix_of(WORD, 0.97)], 20, 60, one_each=True)
    rows = planted.sequences.rows
    found = search(from_rows(np.vstack([rows, *[rows[[0, 59]]] * 30])))
    (motif,) = proven(found)
    assert WORD in motif.name and motif.counts[0].sum() < 25 < 45 < motif.sites.called.sum()
    assert any(notice.startswith("Copies") for notice in found.notices)


def test_ambiguous_and_skipped_letters_are_in_no_site(two_motifs):
    planted, _ = two_motifs
    codes, lowercase = planted.sequences.codes.copy(), np.zeros(10_000, bool)
    codes[planted.sites[0][:10] + 5] = DNA.encode(b"N")
    lowercase[5000:] = True
    sequences = replace(planted.sequences, codes=codes, lowercase=lowercase)
    sites = search(sequences, motifs=1).fits[0].sites
    assert sites.letters(sequences).max() < 4 and sites.sequence.max() >= 50
    assert search(sequences, motifs=1, skip_lowercase=True).fits[0].sites.sequence.max() < 50


def test_a_control_rules_out_what_it_shares(two_motifs):
    planted, _ = two_motifs
    control = plant(9, [matrix_of(WORD, 0.92)], 80).sequences
    assert names(search(planted.sequences, control)) == [OTHER_WORD]
    assert not proven(search(planted.sequences, planted.sequences))


def test_a_start_chooses_the_first_motif_and_its_strand(two_motifs):
    sequences = two_motifs[0].sequences
    assert names(search(sequences, start_word="cacttRcg")) == ["CACTTACGCT", WORD]
    matrix = Motif("mine", DNA, 20 * matrix_of(OTHER_WORD, 0.7))
    (motif,) = proven(search(sequences, start=matrix, motifs=1))
    assert motif.name == OTHER_WORD and motif.chains[0].start == "mine"


def test_the_data_overrule_a_wrong_guess_at_the_number_of_sites(two_motifs):
    for guess in (25, 1000):
        (motif,) = proven(search(two_motifs[0].sequences, expected_sites=guess, motifs=1))
        assert motif.sites.called.sum() in range(70, 90)


def test_resizing(two_motifs):
    planted, found = two_motifs
    renamed = replace(found, fits=(found.fits[0], replace(found.fits[1], name="mine")))
    changed = resized(renamed, 0, -2, 3, Progress())
    assert names(changed) == [WORD[2:] + "NNN", "mine"]
    assert changed.fits[0].saved_bits < found.fits[0].saved_bits - 100
    assert_explained(changed)
    restored = resized(changed, 0, 2, -3, Progress()).fits[0]
    assert restored.name == WORD and min(recovery(planted, restored)) > 0.8
    for left, right in [(-5, -5), (0, 95), (-40, 40)]:
        with pytest.raises(UserError):
            resized(found, 0, left, right, Progress())


def test_a_palindrome_stays_one_only_if_resized_evenly(crp):
    found = search(crp, motifs=1)
    assert resized(found, 0, -1, -1, Progress()).fits[0].palindromic
    assert not resized(found, 0, -1, 0, Progress()).fits[0].palindromic


def test_flipping(two_motifs):
    _, found = two_motifs
    turned = flipped(found, 1)
    assert names(turned) == [WORD, "CACTTACGCT"]
    assert explain(turned, 1, 3).letter_bits == pytest.approx(
        explain(found, 1, 3).letter_bits[::-1]
    )
    assert_explained(turned)


def test_a_loser_names_its_rival():
    planted = plant(3, [matrix_of(WORD, 0.95)], 60, 30)
    found = search(planted.sequences, sites="zero-or-one", motifs=1)
    sites = found.fits[0].sites
    loser = int(np.where(sites.called, -np.inf, sites.bits).argmax())
    why = explain(found, 0, loser)
    assert why.competition_bits < -5 and why.rival[1] != loser
    assert sites.sequence[why.rival[1]] == sites.sequence[loser]


def test_progress_previews_and_cancel(two_motifs):
    sequences, progress = two_motifs[0].sequences, Progress()
    discover.run(sequences, DiscoverSettings(motifs=1), progress)
    assert progress.status.fraction == 1 and isinstance(progress.status.preview, MotifPreview)
    progress.cancel()
    with pytest.raises(Cancelled):
        discover.run(sequences, DiscoverSettings(), progress)


@pytest.mark.parametrize(
    "texts",
    [["ACGTTGCA"], ["N" * 50] * 3, ["AC", "G", ""], ["GATTACAGGCAGTCCGTAAGCTTGACCA"] * 20, ["--"]],
)
def test_degenerate_input_has_no_motif(texts):
    assert not proven(search(Sequences.from_strings(texts, DNA)))


@given(
    st.lists(st.text("ACGTN", max_size=12), min_size=1, max_size=4),
    st.integers(1, 12),
    st.sampled_from([None, "any", "zero-or-one", "one"]),
    st.sampled_from([None, 3, 6]),
    st.sampled_from([None, "ACG", "ACGTNNACGTACGTAA"]),
)
def test_odd_input_never_crashes(texts, copies, mode, width, word):
    sequences = Sequences.from_strings(texts * copies, DNA)
    try:
        found = search(sequences, sites=mode, width=width, start_word=word, chains=1)
    except UserError:
        assert width > sequences.lengths.max()
    else:
        assert_explained(found)


@pytest.mark.parametrize(
    ("alphabet", "options", "cause"),
    [
        (DNA, {"width": 30}, "cannot fit"),
        (DNA, {"start_word": "NNNN"}, "matches everything"),
        (DNA, {"start_word": "ACE"}, "“E”"),
        (PROTEIN, {"strands": "both"}, "no reverse strand"),
        (PROTEIN, {"background_order": 3}, "at most 2"),
        (PROTEIN, {"control": Sequences.from_strings(["ACGT"], DNA)}, "same kind"),
        (PROTEIN, {"start": Motif("m", DNA, np.eye(4))}, "same kind"),
    ],
)
def test_refusals(alphabet, options, cause):
    with pytest.raises(UserError, match=cause):
        search(Sequences.from_strings(["ACGTACGTAA"], alphabet), **options)


def test_a_long_weak_motif_is_usually_found():
    found = 0
    for seed in range(10, 14):
        word = "".join(np.random.default_rng(seed).choice(list("ACGT"), 45))
        planted = plant(seed, [matrix_of(word, 0.5)], sites=60, count=60, length=200)
        result = discover.run(planted.sequences, DiscoverSettings(motifs=1), Progress())
        found += any(min(recovery(planted, motif)) > 0.8 for motif in proven(result))
    assert found >= 3
