from motifstudio.analyses.variants.analysis import *
