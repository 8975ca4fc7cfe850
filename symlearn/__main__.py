"""`python -m symlearn` is the `symlearn` command."""

import sys

from .cli.main import main

if __name__ == "__main__":
    sys.exit(main())
