"""Calls solve for each board, and rewrites what it prints as the number of moves and the boards."""

import io
import os
import re
import runpy
import sys
from contextlib import redirect_stdout, suppress

MOVES = re.compile(r"\bmoves *[:=] *(\d+)", re.IGNORECASE)
LABELLED_NUMBER = re.compile(r"[a-z][a-z ]*[:=] *\d+(\.\d+)?", re.IGNORECASE)

states = [[int(word) for word in line.split()] for line in sys.stdin]
with redirect_stdout(sys.stderr):  # Some files run a demonstration when they are imported.
    student = runpy.run_path(os.environ["TILEJUDGE_ENTRY"])
for state in states:
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        student["solve"](state)
    counts = MOVES.findall(printed.getvalue())
    print("moves:", counts[-1] if counts else "missing")
    print(LABELLED_NUMBER.sub("", printed.getvalue()))
