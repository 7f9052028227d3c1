"""Answers as KataGo does, with the same label for every position: White is 3 points ahead."""

import sys

ROW = " ".join(["{0}"] * 9) + "\n"
LABEL = (
    "symmetry 0\nwhiteWin 0.8\nwhiteLoss 0.2\nnoResult 0.0\nwhiteLead {lead}\n"
    f"policy\nNAN {' '.join(['0.01'] * 8)}\n{ROW.format(0.01) * 8}policyPass 0.2\n"
    f"whiteOwnership\n{ROW.format(0.5)}{ROW.format(-0.25) * 8}"
)

for line in sys.stdin:
    word, answer = line.split()[0], ""
    if word == "known_command":
        answer = "false" if "stranger" in sys.argv else "true"
    elif word == "kata-raw-nn":
        answer = LABEL.format(lead="" if "garbled" in sys.argv else 3).rstrip()
    print(f"= {answer}\n", flush=True)
