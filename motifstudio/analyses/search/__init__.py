from motifstudio.analyses.search.analysis import *
