from motifstudio.analyses.compare.analysis import *
