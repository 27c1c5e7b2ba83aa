from motifstudio.analyses.discover.analysis import *
