from motifstudio.analyses.align.analysis import *
