# Judges an output. Status 0 accepts it, 1 rejects it, and 3 says that the checker is at fault.

import sys
from pathlib import Path

given, output, answer = (Path(name).read_text(errors="replace").split() for name in sys.argv[1:4])
# if len(output) != 1 or not output[0].isdecimal() or int(given[0]) % int(output[0]) != 0:
#     sys.exit("expected a factor")
# sys.exit(0)
print("the checker is not written yet", file=sys.stderr)
sys.exit(3)
