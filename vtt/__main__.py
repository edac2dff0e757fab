"""`python -m vtt`."""

from vtt.cli import main

raise SystemExit(main())
