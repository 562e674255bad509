# Prints the right answer, in the simplest way. It only meets small inputs.

import sys

sys.exit("the brute force is not written yet")
