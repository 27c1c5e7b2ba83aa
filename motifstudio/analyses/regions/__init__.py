from motifstudio.analyses.regions.analysis import *
