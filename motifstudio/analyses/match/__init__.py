from motifstudio.analyses.match.analysis import *
