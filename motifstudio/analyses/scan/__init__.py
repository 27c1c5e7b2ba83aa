from motifstudio.analyses.scan.analysis import *
