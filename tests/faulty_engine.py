"""A GTP engine that logs what it is told, and answers `genmove` as its first argument says."""

import os
import sys
import time
from pathlib import Path


def tune(signal_file: Path) -> None:
    """Stays in its start, with a progress meter, until the file exists."""
    print("tuning 1/55\r\x1b[32mtuning 2/55\x1b[0m", file=sys.stderr, flush=True)
    while not signal_file.exists():
        time.sleep(0.02)


def main(fault: str, log: Path) -> None:
    with log.open("a") as file:
        print("started", os.getpid(), file=file, flush=True)
        if fault == "tune":
            tune(log.with_name("tuned"))
        print("A banner that is no part of the protocol\n")
        for line in sys.stdin:
            print(line.strip(), file=file, flush=True)
            if not line.startswith("genmove"):
                print("? no" if line.startswith(fault) else "=", end="\r\n\r\n", flush=True)
                continue
            if fault == "die":
                sys.exit("out of memory")
            if fault == "slow":
                time.sleep(0.3)
            while fault == "hang":
                time.sleep(1)
            while fault == "flood":
                print("= more")
            print(
                "=", "pass" if fault in ("slow", "tune", "set_free_handicap") else fault, end="\n\n"
            )
            sys.stdout.flush()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
