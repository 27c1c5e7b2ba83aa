from motifstudio.analyses.build_hmm.analysis import *
