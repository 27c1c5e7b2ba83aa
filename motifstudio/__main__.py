"""`python -m motifstudio`"""

import sys

from motifstudio.cli import program

if __name__ == "__main__":
    sys.exit(program())
