from motifstudio.analyses.controls.analysis import *
