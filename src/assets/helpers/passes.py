# Judges each pass. Status 0 accepts it, 1 rejects it, and 3 says that the checker is at fault.
# To ask for another pass, accept and write its input to nextpass.in. Other files that are written
# here are still there in the next call.

import sys
from pathlib import Path

given, output, answer = (Path(name).read_text(errors="replace").split() for name in sys.argv[1:4])
# secret = Path("secret.txt")
# if not secret.exists():
#     secret.write_text(given[1])
#     Path("nextpass.in").write_text("second\n" + " ".join(output) + "\n")
# elif output != [secret.read_text()]:
#     sys.exit("that is not the secret")
# sys.exit(0)
print("the checker is not written yet", file=sys.stderr)
sys.exit(3)
