from motifstudio.analyses.logo.analysis import *
from motifstudio.analyses.logo.settings import LogoSettings as LogoSettings
