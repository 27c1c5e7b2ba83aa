from motifstudio.analyses.score.analysis import *
