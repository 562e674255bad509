# Ends with status 0 only if stdin is a valid input: `assert` each constraint.

import sys

sys.exit("the validator is not written yet")
