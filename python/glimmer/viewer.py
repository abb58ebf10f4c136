"""The window."""

import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from glimmer.errors import Error
from glimmer.scene import Scene

PROGRAM = Path(__file__).parent / "bin" / "glimmer"


def show(scene: Scene, device: object = "auto") -> Scene:
    """Opens the viewer on a copy of the scene, and waits until it is closed.

    Returns the scene as it was last saved there with Ctrl+S, or else the one that it was given.
    """
    # The folder stays if this is interrupted, since it may hold the only copy of some edits.
    file = Path(tempfile.mkdtemp(prefix="glimmer-")) / "From Python.glimmer"
    scene.save(file)
    given = file.read_bytes()
    command = [str(PROGRAM), str(file), f"--device={device}"]
    outcome = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace", check=False)
    result = scene if file.read_bytes() == given else Scene.load(file)
    file.unlink()
    with suppress(OSError):  # Whatever else was saved there is kept.
        file.parent.rmdir()
    if result is scene and outcome.returncode != 0:
        last_line = outcome.stderr.strip().rpartition("\n")[2].removeprefix("glimmer: ")
        raise Error(last_line or f"the viewer ended with the status {outcome.returncode}")
    return result
