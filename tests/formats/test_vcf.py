import gzip

import pytest

from motifstudio.core.errors import UserError
from motifstudio.formats.reading import read_file, read_text

HEAD = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\n"
BODY = "chr1\t5\trs1\tA\tG,AT\t.\nchr1\t9\t.\tcaa\tc\t.\n2\t7\tsv\tT\t<DEL>,*\t.\n"


def listed(variants):
    return [(variants.id(i), variants.change(i), variants.kinds[i]) for i in range(len(variants))]


@pytest.mark.parametrize(
    "text",
    [
        HEAD + BODY,
        BODY,
        HEAD.partition("\n")[2] + BODY.replace("G,AT", '"G,AT"'),
        (HEAD + BODY).replace("\t", "  ").replace("\n", "\r\n"),
    ],
)
def test_each_alt_is_a_variant(text, tmp_path):
    (path := tmp_path / "calls.vcf.gz").write_bytes(gzip.compress(text.encode()))
    assert listed(read_file(path).content) == [
        ("rs1", "chr1:5 A>G", "SNV"),
        ("rs1", "chr1:5 A>AT", "insertion"),
        ("chr1:9 CAA>C", "chr1:9 CAA>C", "deletion"),
        ("sv", "2:7 T><DEL>", "symbolic"),
        ("sv", "2:7 T>*", "symbolic"),
    ]


@pytest.mark.parametrize(
    "typed", ["c-1:1234 A>G", "c-1:1,234a>g", "c-1:g.1234A>G", "c-1-1234-A-G", "c-1:1234:A:G"]
)
def test_a_change_as_people_write_it(typed):
    assert read_text(typed, "Pasted").content.change(0) == "c-1:1234 A>G"


def test_a_numbered_sequence_with_a_gap_is_no_change():
    assert read_text("site-1 AC-GT\nsite-2 ACAGT\n", "Pasted").content.text(0) == "AC-GT"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD, "no variants"),
        (HEAD + "chr1\tfive\t.\tA\tG\n", "Line 3 needs"),
        ("chr1:5 A>G\nchr1:6 ->T\n", "with the base before it"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(UserError, match=message):
        read_text(text, "Pasted")
