"""Gene models in each convention, against regions that are cut here by slicing text."""

import random

import numpy as np
import pytest
from Bio.Seq import reverse_complement

import motifstudio as ms
from motifstudio.cli import main
from motifstudio.core.errors import UserError
from motifstudio.formats import gff, text
from motifstudio.formats.nearest_genes import GeneLookup
from motifstudio.formats.reading import read_file, read_text

CHROMOSOME = "".join(random.Random(1).choices("ACGT", k=1000))
MODELS = {
    "Abc1": ("+", [(101, 150), (201, 260), (301, 400)], [(211, 260), (301, 340)]),
    "Xyz": ("-", [(501, 600), (651, 700), (801, 900)], [(561, 600), (651, 680)]),
}


def letters(*parts, strand="+"):
    joined = "".join(CHROMOSOME[first - 1 : last] for first, last in parts)
    return joined if strand == "+" else reverse_complement(joined)


def annotation(style):
    """Each gene also has a short transcript, which must not be the one that is used."""
    rows = []
    chromosome = {"refseq": "NC_000001.11", "ensembl": "1"}.get(style, "chr1")
    if style == "refseq":
        rows.append(("region", 1, 1000, "+", "ID=x;chromosome=1;genome=chromosome"))
    for n, (name, (strand, exons, coding)) in enumerate(MODELS.items()):
        id, span = f"ENSG0000{n}", (exons[0][0], exons[-1][1])
        gene, rna, part = {
            "refseq": (
                f"ID=gene-{name};Name={name};gene={name};locus_tag={id};gene_synonym=old{n},both",
                f"ID=rna-@;Parent=gene-{name}",
                "Parent=rna-@",
            ),
            "ensembl": (
                f"ID=gene:{id};Name={name};gene_id={id};version=7",
                f"ID=transcript:@;Parent=gene:{id};Name={name}-201",
                "Parent=transcript:@",
            ),
        }.get(style, [f'gene_id "{id}.7"; transcript_id "@"; gene_name "{name}";'] * 3)
        for transcript, kept, translated in ((f"s{n}", exons[:1], []), (f"t{n}", exons, coding)):
            lines = [("exon", *e, part) for e in kept] + [("CDS", *c, part) for c in translated]
            lines += [("mRNA", kept[0][0], kept[-1][1], rna)] * (style != "ucsc")
            rows += [(*line[:3], strand, line[3].replace("@", transcript)) for line in lines]
        rows += [("gene", *span, strand, gene)] * (style != "ucsc")
    return "".join(f"{chromosome}\t.\t{k}\t{a}\t{b}\t.\t{s}\t.\t{t}\n" for k, a, b, s, t in rows)


def genbank(topology="linear", more=""):
    table = ""
    for n, (name, (strand, exons, coding)) in enumerate(MODELS.items()):
        span = [(exons[0][0], exons[-1][1])]
        for kind, parts in (("gene", span), ("mRNA", exons), ("CDS", coding)):
            place = "join(" + ",".join(f"{a}..{b}" for a, b in parts) + ")"
            table += f"     {kind:16}{place if strand == '+' else f'complement({place})'}\n"
            table += f'{" " * 21}/gene="{name}"\n{" " * 21}/locus_tag="ENSG0000{n}"\n'
    return f"LOCUS chr1 1000 bp DNA {topology}\nFEATURES\n{table}{more}ORIGIN\n{CHROMOSOME}\n//\n"


@pytest.fixture
def cut(tmp_path):
    def cut(style, names, **settings):
        genome, features = tmp_path / "genome", tmp_path / "features"
        is_genbank = style.startswith("LOCUS")
        genome.write_text(style if is_genbank else f">chr1\n{CHROMOSOME}\n")
        features.write_text(annotation(style))
        made = ms.gene_regions(genome, names, None if is_genbank else features, **settings)
        return dict(zip(made.names, made[:], strict=True)), " ".join(made.notices)

    return cut


@pytest.mark.parametrize(
    "style", ["refseq", "ensembl", "gencode", "ucsc", pytest.param(genbank(), id="genbank")]
)
def test_every_part_in_every_convention(cut, style):
    def regions(**settings):
        return list(cut(style, ["ABC1", "ensg00001.3"], **settings)[0].values())

    def minus(*parts):
        return letters(*parts, strand="-")

    assert regions(upstream=30, downstream=5) == [letters((71, 105)), minus((896, 930))]
    assert regions(upstream=300) == [letters((1, 100)), minus((901, 1000))]
    assert regions(region="utr5") == [
        letters((101, 150), (201, 210)),
        minus((681, 700), (801, 900)),
    ]
    assert regions(region="utr3") == [letters((341, 400)), minus((501, 560))]
    assert regions(region="introns")[1:3] == [letters((261, 300)), minus((701, 800))]
    assert regions(region="donors", flank=3)[::2] == [letters((148, 153)), minus((798, 803))]
    assert regions(region="acceptors", flank=3)[::2] == [letters((198, 203)), minus((698, 703))]


def test_every_name_is_accounted_for(cut):
    made, notices = cut("refseq", ["old1", "both", "nope", "xyz"], upstream=10)
    assert list(made) == ["Xyz"]
    for words in ("1 name: nope.", "both (ENSG00000 or ENSG00001)", "already: xyz", "old1 for Xyz"):
        assert words in notices
    assert list(cut("refseq", ["xyz"], others=True)[0]) == ["Abc1"]
    with pytest.raises(UserError, match="No gene is called nope"):
        cut("refseq", ["nope"])


def test_a_circle_and_the_previous_gene(cut):
    assert cut(genbank("circular"), ["abc1"])[0]["Abc1"] == letters((801, 1000), (1, 100))
    made, _ = cut(genbank("circular"), ["abc1", "xyz"], stop_at_gene=True)
    between = letters((901, 1000), (1, 100))
    assert made == {"Abc1": between, "Xyz": reverse_complement(between)}
    across = f'     gene            complement(join(981..1000,1..20))\n{" " * 21}/gene="ori"\n'
    made, _ = cut(genbank("circular", across), ["ori", "abc1"], stop_at_gene=True)
    assert made == {"ori": letters((21, 100), strand="-"), "Abc1": letters((21, 100))}


@pytest.mark.parametrize("circular", [False, True])
def test_nearest_start_by_brute_force(circular):
    rng = np.random.default_rng(0)
    rows = [(c, int(s), "+-"[s % 2]) for c in "12" for s in rng.choice(900, 12, replace=False) + 1]
    lines = [f"{c}\t.\tgene\t{s}\t{s + 50}\t.\t{d}\t.\tID=g{i}" for i, (c, s, d) in enumerate(rows)]
    lines += [f"{c}\t.\tregion\t1\t1000\t.\t+\t.\tIs_circular=true" for c in "12" * circular]
    genes = read_text("\n".join(lines), "genes").content.genes
    homes, starts = rng.integers(0, 3, 600), rng.integers(0, 995, 600)
    lookup = GeneLookup(genes, ["chr2", "chr1", "chr3"], np.full(3, 1000))
    found = lookup.nearest(homes, starts, starts + 5)
    for home, start, gene, distance in zip(homes, starts, *found, strict=True):
        every = {
            (f"g{i}", start + turn + 3 - s if d == "+" else s + 50 - start - turn - 3)
            for i, (c, s, d) in enumerate(rows)
            for turn in ((-1000, 0, 1000) if circular else (0,))
            if c == "213"[home]
        }
        if every:
            assert (genes.names[gene], distance) in every
            assert abs(distance) == min(abs(d) for _, d in every)
        else:
            assert gene < 0 and np.isnan(distance)


@pytest.mark.parametrize(
    "pasted",
    [
        "recA, lexA, sulA",
        "recA\nlexA\ndinG",
        "recA lexA sulA",
        "RECA\nLEXA\nSULA",
        "TP53\nMYC\nEGFR",
        "Sox2\nNanog\nMyc",
        "b2699\nb4043\nb0958",
        "ENSG00000141510.18\nENSG00000136997\nENSG00000146648",
        "gene,log2FC\nssb,2.5\ncho,1.5\ndinG,1.2",
    ],
)
def test_names_are_not_peptides(pasted):
    reading = read_text(pasted, "Pasted")
    assert (reading.format, len(reading.content.names)) == ("Gene list", 3)


@pytest.mark.parametrize("pasted", ["SIINFEKL\nGILGFVFTL", "RGDS\nRGDF\nKGDS", "acgT\ntgcA\nggcA"])
def test_sequences_are_not_names(pasted):
    assert read_text(pasted, "Pasted").format == "Sequence list"


def test_the_guess_can_be_overruled():
    assert read_text("recA\nlexA\ndinG", "x", answers={"list": "Sequences"}).content.width == 4


def test_an_annotation_has_its_own_size_limit(tmp_path, monkeypatch):
    (path := tmp_path / "big.gtf").write_text(annotation("gencode") + "# more\n" * 30_000)
    monkeypatch.setattr(text, "MAX_SIZE", 150_000)
    assert len(read_file(path).content.genes) == 2
    monkeypatch.setattr(gff, "MOST_TEXT", 200_000)
    with pytest.raises(UserError, match="over the limit"):
        read_file(path)


def test_convert_gives_a_sequence_for_each_gene(tmp_path):
    (genome := tmp_path / "genome.gb").write_text(genbank())
    (names := tmp_path / "names.txt").write_text("xyz\nABC1\n")
    flags = ["--genes", names, "--upstream", 10, "-o", output := tmp_path / "out.fa"]
    assert main(["convert", str(genome), *map(str, flags)]) == 0
    expected = [">Xyz", letters((901, 910), strand="-"), ">Abc1", letters((91, 100))]
    assert output.read_text().split() == expected


def test_an_unnamed_mrna_and_its_cds_are_one_gene(cut):
    more = "     mRNA            411..490\n     CDS             431..460\n"
    more += " " * 21 + '/product="lone"\n'
    assert cut(genbank(more=more), ["lone"], region="utr5")[0] == {"lone": letters((411, 430))}


def test_real_introns_run_from_gt_to_ag(examples):
    names = ["hbb", "hbe1", "hbg1", "hbg2"]
    introns = ms.gene_regions(examples / "beta_globin.gb.gz", names, region="introns")[:]
    assert [each[:2] + each[-2:] for each in introns] == ["GTAG"] * 8
