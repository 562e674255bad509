# Prints one small random input. `grundy stress` gives it a seed as its last argument.

import random
import sys

random.seed(int(sys.argv[-1]))
n = random.randint(1, 8)
print(n)
print(*(random.randint(1, 10) for _ in range(n)))
