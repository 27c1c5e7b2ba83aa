from motifstudio.analyses.dependence.analysis import *
