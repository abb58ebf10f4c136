"""Converts USD through Pixar's library. Usage: usd INPUT OUTPUT FINENESS VARIANTS."""

import os
import sys
from pathlib import Path

from pxr import Tf, Usd

from glb import Glb
from protocol import RefusalError, send
from stage import describe_error, open_stage
from walker import Walker


def convert(source: Path, target: Path, fineness: float, variants: str) -> None:
    stage = open_stage(source, variants)
    glb = Glb()
    Walker(stage, source.parent, fineness, glb).add_all()
    glb.write(target)


def main() -> int:
    if len(sys.argv) < 5:
        print("USD {1}.{2}".format(*Usd.GetVersion()))
        return 0
    try:
        convert(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]), sys.argv[4])
    except RefusalError as error:
        send(error=str(error), is_about_variant=error.is_about_variant)
    except Tf.ErrorException as error:
        send(error="the file is damaged or truncated: " + describe_error(error))
    except MemoryError:
        send(error="there is not enough memory to convert it")
    except OSError as error:
        send(error=str(error))
    else:
        return 0
    return 1


# Taking a large stage apart would take nearly as long as converting it.
status = main()
sys.stdout.flush()
os._exit(status)
