from motifstudio.analyses.contrast.analysis import *
