"""Answers as KataGo does, with the same label for every position: White is 3 points ahead."""

import sys


def label(size):
    row = " ".join(["{0}"] * size) + "\n"
    return (
        "symmetry 0\nwhiteWin 0.8\nwhiteLoss 0.2\nnoResult 0.0\n"
        f"whiteLead {'' if 'garbled' in sys.argv else 3}\n"
        f"policy\nNAN {' '.join(['0.01'] * (size - 1))}\n{row.format(0.01) * (size - 1)}"
        f"policyPass 0.2\nwhiteOwnership\n{row.format(0.5)}{row.format(-0.25) * (size - 1)}"
    ).rstrip()


for line in sys.stdin:
    (word, *arguments), answer = line.split(), ""
    if word == "known_command":
        answer = "false" if "stranger" in sys.argv else "true"
    elif word == "boardsize":
        size = int(arguments[0])
    elif word == "kata-raw-nn":
        answer = label(size)
    print(f"= {answer}\n", flush=True)
