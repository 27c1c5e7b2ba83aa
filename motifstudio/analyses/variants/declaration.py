"""The declaration of Variants."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from motifstudio.analyses import variants
from motifstudio.analyses.common import declaration
from motifstudio.analyses.common.columns import table_of
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, Input, MenuEntry, Output
from motifstudio.analyses.common.inputs import Given
from motifstudio.analyses.scan.declaration import SCAN
from motifstudio.analyses.variants.alleles import Alleles
from motifstudio.analyses.variants.unscored import Unscored
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.records import record
from motifstudio.formats import vcf
from motifstudio.formats.tables import Table, tsv


def _variants(given: Given, options: object, progress: Progress) -> vcf.Variants:
    if not isinstance(given.content, vcf.Variants):
        raise UserError(f"It holds no variants. Use VCF, or changes such as {vcf.EXAMPLE}.")
    return given.content


def _unscored(result: variants.VariantEffects) -> Table:
    return table_of(result.unscored.columns(result.variants))


def _unscored_text(run: AnalysisRun, _: Progress) -> Iterator[str]:
    return tsv(_unscored(run.result))


def _json(run: AnalysisRun) -> dict[str, Any]:
    result: variants.VariantEffects = run.result
    return {
        "summary": result.summary,
        "variants": len(result.variants),
        **result.counts,
        "wrong_assembly": result.unscored.is_wrong_assembly(result.variants),
        "unscored": list(declaration.rows(_unscored(result))),
    }


VARIANTS = Analysis(
    id="variants",
    help="List the sites that variants make and break.",
    inputs=(
        replace(SCAN.inputs[0], if_empty=("variant", "motif", "ref_bits", "alt_bits")),
        Input(
            "genome",
            "genome",
            "The sequences that the variants were called on.",
            label="Genome",
            missing="Open the genome that the variants were called on first.",
            tip="The sequences that the variants were called on.",
        ),
        Input(
            "vcf",
            "variants",
            f"A VCF file, a list of changes, or one change such as {vcf.EXAMPLE} in quotes.",
            label="Variants",
            missing=f"Open a VCF file, or type a change such as {vcf.EXAMPLE}.",
            tip="Any VCF file or list of changes that is open.",
            take=_variants,
            typed=lambda change, _: vcf.of_change(change),
            prompt=declaration.Prompt("Or a change", vcf.EXAMPLE, "Positions count from 1."),
            kept=lambda result: result.variants,
        ),
    ),
    main="genome",
    settings=variants.VariantSettings,
    options=SCAN.options,
    run=variants.run,
    warm_up=SCAN.warm_up,
    result=variants.VariantEffects,
    noun="Variants",
    records=(
        record(
            "variant effects",
            variants.VariantEffects,
            "settings variants motifs background both_strands best_only name_notices unscored "
            "alleles variant motif bits p_value hit start reverse",
        ),
        record(
            "variant settings", variants.VariantSettings, "p_value background best_words strands"
        ),
        record("unscored variants", Unscored, "variant reason found"),
        record("alleles", Alleles, "sequences variant origin left right"),
    ),
    menu=MenuEntry(
        "Score variants",
        "List the sites that variants make and break.",
        "Scoring variants in",
        order=13,
    ),
    outputs=(
        Output("output", "A .tsv file: each variant and motif with a hit.", required=True),
        Output(
            "unscored", "A .tsv file: the variants left out, and why.", {".tsv": _unscored_text}
        ),
    ),
    json=_json,
)
ANALYSES = (VARIANTS,)
