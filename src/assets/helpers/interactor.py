# Talks to the solution with input() and print(..., flush=True). Status 0 accepts it, 1 rejects
# it, and 3 says that the interactor is at fault.

import sys
from pathlib import Path

given = Path(sys.argv[1]).read_text().split()
print("the interactor is not written yet", file=sys.stderr)
sys.exit(3)
