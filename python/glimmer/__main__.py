"""`python -m glimmer` is the program."""

import os
import sys

from glimmer.viewer import PROGRAM

os.execv(PROGRAM, [str(PROGRAM), *sys.argv[1:]])
