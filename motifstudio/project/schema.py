"""The records of a project file. Reading one can make nothing else. See docs/projects.md."""

from motifstudio.analyses import scan
from motifstudio.analyses.align import Alignments, AlignSettings
from motifstudio.analyses.build_hmm import HmmResult, HmmSettings
from motifstudio.analyses.common.dataset import Dataset, Library, RegionSet
from motifstudio.analyses.compare import CompareSettings, Comparison
from motifstudio.analyses.discover import DiscoverSettings, Discovery
from motifstudio.analyses.logo import LogoSettings
from motifstudio.analyses.search import HmmHits, HmmSearchSettings
from motifstudio.core.markov import Markov
from motifstudio.core.message import Message
from motifstudio.core.motif import Motif
from motifstudio.core.records import record
from motifstudio.core.regions import Regions
from motifstudio.core.sequences import Feature, Sequences
from motifstudio.core.sites import Hits, Sites, Windows
from motifstudio.core.tally import Tally
from motifstudio.engine.classic import ClassicMotif, ClassicRun, Solution
from motifstudio.engine.compression.coded import Repeats
from motifstudio.engine.discovery.results import ChainTrace, ChanceCurve, MotifFit, ScoreTerms
from motifstudio.engine.models.forest import Edge, Forest
from motifstudio.engine.models.hmm.profile import BranchedHmm, ProfileHmm
from motifstudio.engine.scanning.pattern import Pattern, PatternHits
from motifstudio.project.address import Address
from motifstudio.project.document import Document, Item, Source
from motifstudio.project.paper import Paper
from motifstudio.project.saved import Project
from motifstudio.project.selection import Selection
from motifstudio.project.sheet import Panel, Pose, Sheet

RECORDS = (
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
    record("sequences", Sequences, "alphabet codes offsets names lowercase features weights"),
    record("feature", Feature, "sequence start end reverse kind label"),
    record(
        "tally",
        Tally,
        "alphabet counts composition lowercase sample_known from_alignment worth sample_note",
    ),
    record("library", Library, "matrices format notices"),
    record(
        "matrix",
        Motif,
        "name alphabet counts sites_known description homer_threshold background both_strands "
        "contributions tree exact at_start at_end",
    ),
    record("region set", RegionSet, "regions format notices"),
    record("regions", Regions, "names starts ends strands kinds labels summits blocks circular"),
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
    # Finding motifs
    record(
        "discovery",
        Discovery,
        "sequences settings background both_strands notices edits",
        motifs="fits",
    ),
    record(
        "discovery settings",
        DiscoverSettings,
        "motifs width sites seed chains strands background_order start_word expected_sites "
        "skip_lowercase",
    ),
    record("markov", Markov, "order counts openers"),
    record(
        "motif",
        MotifFit,
        "name counts active palindromic rate saved_bits sites chains chance terms",
    ),
    record("windows", Windows, "width sequence start reverse bits"),
    record(
        "sites", Sites, "width sequence start reverse bits probability log_odds frequency in_map"
    ),
    record("chain", ChainTrace, "start saved_bits site_counts consensus agrees"),
    record("chance", ChanceCurve, "bits seen expected"),
    record("terms", ScoreTerms, "pseudocounts core own_letters_bits prior_bits other_strand_bits"),
    # Scanning
    record(
        "scan",
        scan.Scan,
        "sequences settings frequencies fitted_order both_strands motifs found ranking "
        "controlled notices components best_only",
    ),
    record("scan settings", scan.ScanSettings, "p_value background best_words strands"),
    record("forest", Forest, "alphabet columns probabilities background edges conditionals"),
    record("edge", Edge, "parent child saved_bits"),
    record(
        "found",
        PatternHits,
        "pattern place reverse bits level p_values q_values windows clumping thresholds "
        "expected best_p_value",
    ),
    record("pattern", Pattern, "parents bits"),
    record("hits", Hits, "width sequence start reverse bits p_value q_value"),
    record("ranking", scan.Ranking, "motif name hits expected enrichment p_value q_value"),
    # HMMs
    record("hmm", HmmResult, "alignment settings model row_lanes effective_count notices"),
    record("hmm settings", HmmSettings, "lanes weighting occupancy"),
    record("branched model", BranchedHmm, "lanes shares"),
    record("profile", ProfileHmm, "alphabet columns match background transitions"),
    record(
        "hmm search", HmmHits, "sequences settings searcher sequence start end reverse bits e_value"
    ),
    record("hmm search settings", HmmSearchSettings, "max_e_value strands"),
    # Comparing and aligning
    record(
        "comparison",
        Comparison,
        "sequences context settings letters notices messages tracks repeats repeats_from",
    ),
    record("comparison settings", CompareSettings, "models charge_length"),
    record("message", Message, "name model_bits data_bits detail"),
    record(
        "repeats",
        Repeats,
        "start end source_start source_end reverse in_context bits_saved identity",
    ),
    record(
        "alignments",
        Alignments,
        "queries targets within settings order query target bits reverse query_start query_end "
        "target_start target_end",
    ),
    record(
        "alignment settings",
        AlignSettings,
        "mode order both_strands local_bias false_positive_rate identity",
    ),
    # Pages of panels
    record("sheet", Sheet, "panels columns capitals"),
    record("panel", Panel, "pose wide whole"),
    record("view snapshot", Pose, "address tab selection state logo threshold size"),
)
BY_ID = {each.id: each for each in RECORDS}
BY_KIND = {each.kind: each for each in RECORDS}
