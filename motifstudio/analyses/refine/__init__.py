from motifstudio.analyses.refine.analysis import *
