"""A genome on disk gives what the same sequences give in memory."""

import re
from dataclasses import replace

import numpy as np
import pytest

from motifstudio.analyses import scan
from motifstudio.analyses.match import jaspar
from motifstudio.analyses.scan.tables import findings
from motifstudio.core.alphabet import DNA
from motifstudio.core.errors import UserError
from motifstudio.core.genome import Genome
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.scanning import search, stream
from motifstudio.formats.genomes.file import GenomeFile

WORD = "TACTGTATGAGCATACAGTC"


@pytest.fixture
def both(tmp_path):
    """Two chromosomes with N runs and a word planted at every phase, among small contigs."""
    random = np.random.default_rng(0)

    def drawn(length):
        return "".join(random.choice(list("AAACGTTTacgt"), length))

    long = [WORD.join(drawn(n) + "N" * (n % 7 == 0) * n for n in range(130)) for _ in range(2)]
    texts = [WORD + long[0], *map(drawn, random.integers(1, 60, 200)), WORD[:9], WORD[9:]]
    texts += [long[1] + WORD]
    names = [f"c{index}" for index in range(len(texts))]
    path = tmp_path / "genome.fa"
    lines = (re.sub("(.{60})(?=.)", "\\1\n", text) for text in texts)
    path.write_text("".join(f">{name}\n{text}\n" for name, text in zip(names, lines, strict=True)))
    return Sequences.from_strings(texts, DNA, names), GenomeFile.open(path, Progress())


def run(motifs, sequences, **settings):
    return scan.run(motifs, sequences, scan.ScanSettings(**settings), Progress(threads=2))


@pytest.mark.parametrize(
    ("background", "count", "sampled"),
    [("auto", 0, False), ("auto", 1, True), ("uniform", 14, True), ("2", 1, False)],
)
def test_a_file_gives_the_hits_of_memory(both, background, count, sampled, monkeypatch):
    sequences, genome = both
    if sampled:
        monkeypatch.setattr(stream, "MOST_FITTED", 10_000)
        monkeypatch.setattr(stream, "SAMPLED_TILES", 2)
    motifs = [*scan.of_word(WORD, DNA), *jaspar()[:count]]
    whole = run(motifs, sequences, background=background)
    monkeypatch.setattr(search, "_STRETCH", 501)
    streamed = run(motifs, genome, background=background)
    np.testing.assert_equal(streamed.table(), whole.table())
    assert streamed.table()["site"].tolist().count(WORD) == 260
    assert [each.windows for each in streamed.found] == [each.windows for each in whole.found]
    runs = re.findall("[ACGT]+", " ".join(map(sequences.text, range(len(sequences)))))
    assert streamed.found[0].windows == sum(max(len(run) - len(WORD) + 1, 0) for run in runs)
    assert findings(streamed).method == findings(whole).method
    assert ("even sample" in findings(streamed).method[0]) == sampled
    for found in streamed.found:
        hits = found.hits(sequences)
        kept, true = (hits.letters(s, stream.FLANK) for s in (streamed.sequences, sequences))
        assert np.array_equal(kept, true)
    assert len(streamed.sequences.codes) < 0.8 * genome.size


def test_a_named_order_counts_every_letter_once(both, monkeypatch):
    monkeypatch.setattr(stream, "_COUNTED_AT_ONCE", 333)
    ours, whole = stream.markov(both[0], 3, Progress()), Markov.fit(both[0], 3, Progress())
    np.testing.assert_equal([ours.counts, ours.openers], [whole.counts, whole.openers])


def test_anchored_patterns_and_no_hits(both):
    word = scan.of_word(WORD, DNA)[0]
    for motif, count in ((replace(word, at_end=True), 1), (scan.of_word("G" * 30, DNA)[0], 0)):
        tables = [run([motif], each, p_value=1e-12).table() for each in both]
        np.testing.assert_equal(*tables)
        assert len(tables[1]["start"]) == count


class Unsequenced(Genome):
    """20 Gb of N, but for a word at the end of each chromosome."""

    alphabet, names, lengths = DNA, ("a", "b"), np.full(2, 10**10)

    def _read(self, chromosomes, starts, ends):
        letters = np.concatenate([np.arange(*pair) for pair in zip(starts, ends, strict=True)])
        word = DNA.encode(f"N{WORD}".encode())
        return word[np.maximum(letters - 10**10 + len(word), 0)], np.zeros(len(letters), bool)


def test_places_past_four_billion(monkeypatch):
    monkeypatch.setattr(stream, "SAMPLED_TILES", 2)
    motif = replace(scan.of_word(WORD, DNA)[0], at_end=True)
    table = run([motif], Unsequenced(), p_value=1e-12).table()
    assert (table["end"].tolist(), table["site"].tolist()) == ([10**10] * 2, [WORD] * 2)


def test_a_refusal_names_a_p_value_that_fits(both, monkeypatch):
    monkeypatch.setattr(search, "MOST_HITS", 500)
    motifs = [motif for motif in jaspar()[:200] if motif.width > 11][:5]
    with pytest.raises(UserError, match="Chance alone") as refusal:
        run(motifs, both[1], p_value=0.01)
    p_value = re.search(r"a p-value of (\S+) or less", str(refusal.value))[1]
    assert 50 < run(motifs, both[1], p_value=float(p_value)).ranking.hits.sum() <= 500
