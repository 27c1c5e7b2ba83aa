"""`python -m motifstudio`"""

import sys

from motifstudio.cli import main

if __name__ == "__main__":
    sys.exit(main())
