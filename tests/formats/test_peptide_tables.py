"""Peptides as search engines write them, missing values, headings, and MMseqs2's A3M."""

import pytest

from motifstudio.core.alphabet import DNA
from motifstudio.core.errors import UserError
from motifstudio.formats.reading import read_file, read_text

PEPTIDES = ["AMASEQPK", "LLSPEYMER", "GGDSPTLAK"]
NOTATIONS = [
    "_(ac)AM(ox)AS(ph)EQPK_|_LLS(ph)PEYMER_|_GGDSPTLAK_",
    "_(Acetyl (Protein N-term))AMAS(Phospho (STY))EQPK_|_LLSPEYMER_|_GGDSPTLAK_",
    "_AMApSEQPK_|_LLSPEpYM(ox)ER_|_GGDSPTLAK_",
    "AMAS(1)EQPK|LLS(0.98)PEY(0.02)MER|GGDS(0.5)PT(0.5)LAK",
    "[K].AmAsEQPK.[L]|[-].lLSPEyMER.[AG]|[KR].GGDSPTLAk.[-]",
    "_[Acetyl (Protein N-term)]AMAS[Phospho (STY)]EQPK_.2|_LLSPEYMER_.3|_GGDSPTLAK_.2",
    "(UniMod:1)AMAS(UniMod:21)EQPK|LLSPEYM(UniMod:35)ER|GGDSPTLAK",
    "K.AMASEQPK.L + Oxidation (M)|R.LLSPEYMER.- + 2 Phospho (ST)|-.GGDSPTLAK.G",
    "AM(+15.99)AS(+79.97)EQ(-17.03)PK|LLSPEYMER|GGDSPTLA(sub S)K",
    "K.n[42.0106]AMAS[79.9663]EQPK.L|R.LLSPEYMERc[-0.98].A|-.GGDSPTLAK.-",
    "K.AM*AS#EQPK.L|R.LLSPEY@MER.A|K.GGDSPTLAK.G",
    "K.+42.011AMAS+79.966EQPK.L|R.LLSPEYMER.A|K.GGDSPTLAK.G",
    "[Acetyl]-AMAS[Phospho]EQPK-[Amidated]/2|[Phospho]^2?LLSPEYMER|{Glycan:Hex}GG(DSPT)[+80]LAK",
    "AMASEQPK|<[Oxidation]@M>LLS[#g1]PEY[Phospho#g1(0.9)]MER|GGDSPTLAK[Formula:[13C2]H2]",
    "AMAsEQPK|LLsPEyMER|GGDsPtLAK",
    "AMAs*EQPK|LLS*PEYMER|GGDSPT*LAK",
    "AMASEQPK + OX(M2)|LLSPEYMER + PHOS(S3)|GGDSPTLAK",
    "AMA(pS)EQPK|LL[pS]PEYMER|GGD{pSer}PTLAK",
    "Ac-AMASEQPK-NH2|H-LLSPEYMER-OH|NH2-GGDS<p>PTLAK-COOH",
]


def texts(reading):
    return [reading.content.text(i) for i in range(len(reading.content))]


def read(text, **answers):
    return texts(read_text(text, "paste", answers=answers))


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize(
    "form",
    [
        "{}\n{}\n{}",
        "Peptide\n{}\n{}\n{}",
        "p1 {}\np2 {}\np3 {}",
        "{}\tP1\n{}\tP2\n{}\tP3",
        "Peptide\tProtein\n{}\tP1\n{}\tP2\n{}\tP3",
        "id,Modified sequence,score\na,{},1\nb,{},2\nc,{},3",
        ">a\n{}\n>b\n{}\n>c\n{}\n",
    ],
)
def test_marks_come_off(form, notation):
    assert read(form.format(*notation.split("|"))) == PEPTIDES


@pytest.mark.parametrize(
    ("name", "lengths", "notice"),
    [
        ("37_phospho.txt", [8] * 4, "off 4 peptides: “RRApSVAEL” is read as “RRASVAEL”"),
        ("37_masses.tsv", [7] * 6, "off 4 peptides"),
        ("37_flanks.tsv", [11] * 3, "off 3 peptides"),
        ("37_two_windows.tsv", [31] * 3, "first sequence in 1 row"),
        ("38_missing.csv", [8] * 3, "2 rows with no sequence (“NA”, “missing”)"),
        ("38_heading.txt", [16, 13, 13], "“CDR3” as a heading"),
        ("32_nul.a3m", [13] * 3, "Read as A3M"),
    ],
)
def test_cases(cases, name, lengths, notice):
    reading = read_file(cases / name)
    assert reading.content.lengths.tolist() == lengths
    assert notice in " ".join(reading.notices)


@pytest.mark.parametrize(
    "rows",
    [
        "acgTTGAca|ACGTtgaCA|acgtacgta",
        "rrapSvael|krqpTvelh|lrrpSlgav",
        "rrapsvael|krqptvelh|lrrpslgav",
        "pSLEDAk|aTLEDAk|gSLEDAR",
        "MKppSLEDA|MKLLpSEDA|MKLLSSEDA",
        "A.CDEF.G|AWCDEFHG|AWCD.FHG",
        "_MSDVAIVK_|KEGWLHKRGE|__MSDVAIVK",
        "ASY*LKD|ASYWLKD|AT*WLKD",
        "ASYWLKS*|ASYWLT*|ATWLKDY*",
        "KLSPEQK|MISSING|AVERAGE|GGDSPTK",
        "LIGAND|KLSPEQ|GGDSPK",
        "RGDS|MEAN|KGDS",
    ],
)
@pytest.mark.parametrize("form", ["{}\n", "x\t{}\n"])
def test_letters_that_only_look_like_marks_or_words_stay(rows, form):
    heading = "id\tsequence\n" * ("\t" in form)
    found = read(heading + "".join(map(form.format, rows.split("|"))))
    assert found == rows.upper().replace(".", "-").replace("_", "-").split("|")


def test_the_guess_can_be_overruled():
    assert read("RRApSVAEL\nKRQpSVELH", marks="Letters") == ["RRAPSVAEL", "KRQPSVELH"]


def test_a_fasta_record_is_never_a_missing_value():
    reading = read_text(">a\nRRApSVAEL\n>b\nNA\n>c\nKRQpSVELH", "paste")
    assert texts(reading) == ["RRASVAEL", "NA", "KRQSVELH"]
    assert "Skipped" not in " ".join(reading.notices)


def test_marks_may_first_appear_far_down():
    assert read("SIINFEKL\n" * 20_000 + "RRApSVAEL\nAM[+16]K")[-2:] == ["RRASVAEL", "AMK"]


@pytest.mark.parametrize("faulty", ["AA[ST]PEPK", "AA(Nle)PEPK", "AAx(2)PEPK", "AAS[+80PEPK"])
def test_a_position_in_brackets_is_never_dropped(faulty):
    with pytest.raises(UserError, match="Line 2"):
        read(f"Peptide\tProtein\n{faulty}\tP1\nLLSPEQK\tP2\nGGDSPTK\tP3")


@pytest.mark.parametrize("faulty", ["ACG[A/G]TACG", "CGGN(11)CCG", "SIINFEKL"])
def test_a_stranger_among_bases_is_refused(faulty):
    with pytest.raises(UserError, match="Line 3"):
        read(f"TGACGTCA\nTGACGCAA\n{faulty}\nTTACGTCA")


@pytest.mark.parametrize("word", ["NA", "n.d.", "missing", "MISSING", "not found", "fehlt", "?"])
@pytest.mark.parametrize("at", [0, 1, 3])
@pytest.mark.parametrize(("heading", "form"), [("id,sequence\n", "x,{}\n"), ("", "{}\n")])
def test_a_missing_value_is_no_sequence(word, at, heading, form):
    sites = ["TGACGTCA", "TGACGCAA", "TTACGTCA"]
    rows = [*sites[:at], word, *sites[at:]]
    reading = read_text(heading + "".join(map(form.format, rows)), "paste")
    assert (texts(reading), reading.content.alphabet) == (sites, DNA)
    assert f"“{word}”" in " ".join(reading.notices)


@pytest.mark.parametrize(
    "heading", ["CDR3", "CDR3b", "cdr3_aa", "HCDR3", "JUNCTION", "ligand", "ANTIGEN", "aaSeqCDR3"]
)
@pytest.mark.parametrize("other", ["", "\tTRBV1"])
def test_a_heading_is_no_peptide(heading, other):
    rows = ["CASSLAPGATNEKLFF", "CASSLGQAYEQYF", "CASSIRSSYEQYF"]
    assert read("".join(f"{row}{other}\n" for row in [heading, *rows])) == rows


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("Sequence\tModified sequence\tCharge", "{0}\t_(ac){0}_\t2"),
        ("Sequence\tN-term cleavage window\tScore", "{0}\tKLLEDAYR{0}\t2"),
        (
            "Sequence window\tModification window\tPeptide window coverage\tScore",
            "{0};{0}\tX;X;Phospho (STY);X\tXXPPPPPPX\t2",
        ),
        ("Modified.Sequence\tStripped.Sequence\tPrecursor.Id", "(UniMod:1){0}\t{0}\t{0}2"),
        ("CometVersion 2023\trun\nscan\tplain_peptide\tmodified_peptide", "1\t{0}\tK.{0}.L"),
        (
            "Header,----\n" + "Search title,x\n" * 30 + "prot_hit_num,prot_acc,pep_score,pep_seq",
            "1,P1,30.5,{0}",
        ),
        (
            "Epitope ID,Epitope,Epitope,Epitope\nIEDB IRI,Object Type,Name,Starting Position",
            "http://www.iedb.org/epitope/1,Linear peptide,{0} + OX(M2),12",
        ),
        ("0926\nPhosphoSitePlus(R)\n\nGENE\tSITE_GRP_ID\tSITE_+/-7_AA", "YWHABETA\t15\t{0}"),
    ],
)
def test_the_tables_of_search_engines_open_without_a_question(heading, row):
    assert read("\n".join([heading, *map(row.format, PEPTIDES)])) == PEPTIDES


def test_each_query_of_an_mmseqs2_file_is_an_alignment():
    first, second = ">101\nMKVLW\n>a\nMKaVL-\n\0", ">102\nHDEF\n>b\nHD-F\n\0"
    text = "#5,4\t1,1\n" + first + second + first
    assert read(text) == ["MK-VLW", "MKAVL-"] * 2
    assert read(text, alignment="2") == ["HDEF", "HD-F"]
    assert read_text(text, "paste").choices[0].options == ("1: 101", "2: 102")
