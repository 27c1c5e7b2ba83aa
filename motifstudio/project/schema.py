"""The records of a project file. Reading one can make nothing else. See docs/projects.md."""

from motifstudio.analyses import registry
from motifstudio.analyses.common.dataset import Dataset, GenomeReference, Library, RegionSet
from motifstudio.analyses.common.numbering import Numbering
from motifstudio.analyses.logo import LogoSettings
from motifstudio.core.genes import Genes
from motifstudio.core.message import Message
from motifstudio.core.motif import Motif
from motifstudio.core.places import Places
from motifstudio.core.records import Record, record
from motifstudio.core.regions import Regions
from motifstudio.core.sequences import Feature, Sequences
from motifstudio.core.sites import Hits, Sites, Windows
from motifstudio.core.tally import Tally
from motifstudio.engine.classic import ClassicMotif, ClassicRun, Solution
from motifstudio.engine.models.forest import Edge, Forest
from motifstudio.engine.models.hmm.profile import BranchedHmm, ProfileHmm
from motifstudio.formats.gene_lists import GeneList
from motifstudio.formats.genomes.file import GenomeFile
from motifstudio.formats.vcf import Variants
from motifstudio.project.address import Address
from motifstudio.project.document import Document, Item, Source
from motifstudio.project.figure_page import FigurePage, Panel, ViewSnapshot
from motifstudio.project.paper import Paper
from motifstudio.project.saved import Project
from motifstudio.project.selection import Selection

_REGIONS = "names starts ends strands kinds labels summits blocks circular genes scores signals"
SHARED = (
    record(
        "project", Project, "document address selections view_states paper last_key from_command"
    ),
    record("document", Document, "items"),
    record("item", Item, "name content parent logo thresholds key sources version motif_logos"),
    record("source", Source, "name key"),
    record("address", Address, "key motif"),
    record("selection", Selection, "rows columns among sites focus typed"),
    record("paper", Paper, "format width_mm font_pt dpi transparent"),
    record(
        "logo settings",
        LogoSettings,
        "units colours background gc_percent correction error_bars reverse_complement "
        "share_ambiguous skip_lowercase first_position skip_zero from_position to_position "
        "title stacks_per_line t_or_u letter_colours footnote",
    ),
    # Inputs
    record("dataset", Dataset, "sequences format notices tally origin"),
    record(
        "sequences",
        Sequences,
        "alphabet codes offsets names lowercase features weights places genes",
    ),
    record("places", Places, "chromosomes starts ends reverse labels scores blocks"),
    record("feature", Feature, "sequence start end reverse kind label"),
    record(
        "tally",
        Tally,
        "alphabet counts composition lowercase sample_known from_alignment worth sample_note",
    ),
    record("genome reference", GenomeReference, "genome format notices"),
    record("genome file", GenomeFile, "path stamp names lengths digest alphabet"),
    record("library", Library, "matrices format notices"),
    record(
        "matrix",
        Motif,
        "name alphabet counts sites_known description homer_threshold background both_strands "
        "contributions tree exact at_start at_end e_value",
    ),
    record(
        "genes",
        Genes,
        "chromosomes chromosome starts ends reverse names identifiers synonyms exons coding "
        "aliases alternate circular",
    ),
    record("gene list", GeneList, "names notices format"),
    record("region set", RegionSet, "regions format notices"),
    record("regions", Regions, _REGIONS),
    record("variants", Variants, f"{_REGIONS} refs alts"),
    record(
        "classic run",
        ClassicRun,
        "sequences both_strands version guessed_sites guess_weight notices",
        motifs="fits",
    ),
    record(
        "classic motif",
        ClassicMotif,
        "name sequence start end reverse solutions log_ratios background",
    ),
    record("classic solution", Solution, "name reported"),
    # What the results of several analyses hold
    record("numbering", Numbering, "first skip_zero"),
    record("windows", Windows, "width sequence start reverse bits"),
    record(
        "sites", Sites, "width sequence start reverse bits probability log_odds frequency in_map"
    ),
    record("forest", Forest, "alphabet columns probabilities background edges conditionals"),
    record("edge", Edge, "parent child saved_bits"),
    record("hits", Hits, "width sequence start reverse bits p_value q_value"),
    record("branched model", BranchedHmm, "lanes shares"),
    record("profile", ProfileHmm, "alphabet columns match background transitions"),
    record("message", Message, "name model_bits data_bits detail"),
    # Pages of panels
    record("figure page", FigurePage, "panels columns capitals"),
    record("panel", Panel, "snapshot wide whole"),
    record("view snapshot", ViewSnapshot, "address view selection state logo threshold"),
)
"""Each analysis declares the rest."""


def by_id() -> dict[str, Record]:
    declared = (each for analysis in registry.every() for each in analysis.records)
    return {each.id: each for each in (*SHARED, *declared)}


def by_kind(project: Project) -> dict[type, Record]:
    """Those that this project needs, so that saving it imports no other analysis."""
    analyses = filter(None, (registry.of_result(item.content) for item in project.document.items))
    declared = (each for analysis in analyses for each in analysis.records)
    return {each.kind: each for each in (*SHARED, *declared)}
