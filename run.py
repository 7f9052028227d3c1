#!/usr/bin/env python3
"""Starts Plyground from a checkout, installing and compiling first where that is needed.

    python3 run.py                   opens the window
    python3 run.py test [ARGUMENTS]  runs pytest
    python3 run.py build             makes the bundle in dist/
    python3 run.py ARGUMENTS         runs `plyground ARGUMENTS`

Every Python must be able to parse this file, so that an old one gets advice and not a SyntaxError.
The work is done in bootstrap/, which also needs nothing but the standard library.
"""

import sys

TOO_OLD = (
    "Plyground needs Python 3.11 or newer, and this is Python {}.{}. "
    "Install one from https://www.python.org/downloads/ and start run.py with it."
)

if __name__ == "__main__":
    if sys.version_info < (3, 11):
        sys.exit(TOO_OLD.format(*sys.version_info))

    from bootstrap.launch import launch

    sys.exit(launch(sys.argv[1:]))
