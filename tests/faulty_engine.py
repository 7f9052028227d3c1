"""A GTP engine that logs what it is told, and answers `genmove` as its first argument says."""

import os
import sys
import time
from pathlib import Path


def main(fault: str, log: Path) -> None:
    print("A banner that is no part of the protocol\n")
    with log.open("a") as file:
        print("started", os.getpid(), file=file, flush=True)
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
            print("=", "pass" if fault in ("slow", "set_free_handicap") else fault, end="\n\n")
            sys.stdout.flush()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
