"""`python -m creator_core` is the `creator` command."""

import sys

from creator_core._cli.main import main

if __name__ == "__main__":
    sys.exit(main())
