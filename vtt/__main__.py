"""`python -m vtt`."""

import sys

from vtt.cli import main

if __name__ == "__main__":  # a rehearsal's workers load this too
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()
    raise SystemExit(main())
