"""The entry point of both of the bundle's executables."""

import multiprocessing

if __name__ == "__main__":
    # A worker process is this executable too, and must get no further.
    multiprocessing.freeze_support()

    import sys
    from pathlib import Path

    from plyground.__main__ import main

    sys.exit(main(windowed=Path(sys.executable).stem.lower() != "plyground-cli"))
