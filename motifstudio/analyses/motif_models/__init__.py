from motifstudio.analyses.motif_models.analysis import *
