"""MOODS and lightmotif, which are libraries, as functions and as a whole program."""

import gzip
import json
import math
import sys
from pathlib import Path

UNIFORM = [0.25] * 4


def moods(counts, text, p_value):
    """For each matrix and strand, (start, bits) of each hit."""
    from MOODS import scan, tools

    matrices = [tools.log_odds(list(zip(*rows, strict=True)), UNIFORM, 1) for rows in counts]
    thresholds = [tools.threshold_from_p(matrix, UNIFORM, p_value) for matrix in matrices]
    both = [m for matrix in matrices for m in (matrix, tools.reverse_complement(matrix))]
    scanner = scan.Scanner(7)
    scanner.set_motifs(both, UNIFORM, [cut for cut in thresholds for _ in "+-"])
    return scanner.scan(text), lambda hit: (hit.pos, hit.score / math.log(2))


def lightmotif(counts, text, p_value):
    import lightmotif

    striped, hits = lightmotif.stripe(text), []
    for rows in counts:
        columns = zip("ACGT", zip(*rows, strict=True), strict=True)
        matrix = lightmotif.CountMatrix({base: list(map(round, c)) for base, c in columns})
        scoring = matrix.normalize(0.25).log_odds()
        cut = scoring.score(p_value)
        for strand in (scoring, scoring.reverse_complement()):
            hits.append(list(lightmotif.scan(strand, striped, threshold=cut)))
    return hits, lambda hit: (hit.position, hit.score)


PEERS = {"MOODS": moods, "lightmotif": lightmotif}


def records(fasta):
    """Each one's name and letters, read in large blocks, with one record in memory at a time."""
    with (gzip.open if fasta.endswith(".gz") else open)(fasta, "rb") as file:
        name, parts = None, []
        while block := file.read(1 << 20) + file.readline():
            first, *others = block.split(b">")
            parts.append(first.replace(b"\n", b"").upper())
            for other in others:
                if name:
                    yield name, b"".join(parts).decode()
                header, _, letters = other.partition(b"\n")
                name, parts = header.split()[0].decode(), [letters.replace(b"\n", b"").upper()]
        yield name, b"".join(parts).decode()


def main(name, counts_file, fasta, p_value, output):
    """A peer as a whole program, whose table lacks our p-value and q-value columns."""
    counts = json.loads(Path(counts_file).read_text())
    with Path(output).open("w") as file:
        for record, text in records(fasta):
            hits, unpack = PEERS[name](list(counts.values()), text, float(p_value))
            for index, (motif, rows) in enumerate(counts.items()):
                for strand, matches in zip("+-", hits[2 * index : 2 * index + 2], strict=True):
                    file.writelines(
                        f"{motif}\t{record}\t{start + 1}\t{start + len(rows)}\t{strand}\t"
                        f"{text[start : start + len(rows)]}\t{bits:.6g}\n"
                        for start, bits in map(unpack, matches)
                    )


if __name__ == "__main__":
    main(*sys.argv[1:])
