"""`python3 -m bootstrap EXTRA...` brings .venv up to date, with those extras, and runs nothing."""

import sys

from bootstrap.launch import prepare

sys.exit(prepare(sys.argv[1:]))
