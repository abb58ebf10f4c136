"""Runs clang-tidy over the units of a build, and remembers those that passed.

Usage: tidy.py FILE... It checks the units that hold those files.
"""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("GLIMMER_BUILD", ROOT / "build"))
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "glimmer" / "tidy"
PROGRAM = "clang-tidy-22"


@dataclass(frozen=True)
class Unit:
    file: Path
    options: list[str]
    inputs: frozenset[Path]
    """Every file that the compiler read for it in the last build."""

    def key(self) -> str:
        parts = [settings_digest(), *self.options, *(file_digest(path) for path in sorted(self.inputs))]
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()


@cache
def file_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def settings_digest() -> str:
    program = Path(shutil.which(PROGRAM) or PROGRAM)
    return " ".join(file_digest(path) for path in (program, ROOT / ".clang-tidy", Path(__file__)))


def cuda_options() -> list[str]:
    """clang cannot read nvcc's options. It reads device code, since the C++ units show the host's side."""
    settings = max(BUILD.glob("CMakeFiles/*/CMakeCUDACompiler.cmake")).read_text()
    toolkit = re.findall(r'set\(CMAKE_CUDA_COMPILER_TOOLKIT_ROOT "(.*)"\)', settings)[0]
    return [
        *["-x", "cuda", "-std=c++20", "--cuda-device-only", "--cuda-gpu-arch=sm_90", "-nocudalib"],
        *[f"--cuda-path={toolkit}", "-Wno-unknown-cuda-version", "-DGLIMMER_HAS_CUDA=1"],
        # Unless it is told a version, clang looks for a launch call that is long gone.
        *["-Xclang", "-target-sdk-version=12.0"],
        *["-isystem", f"{toolkit}/include/cccl", "-idirafter", str(ROOT / ".ci/shims")],
        *["-include", "missing_intrinsics.h"],
        *(f"-I{layer}" for layer in sorted(BUILD.glob("include/*"))),
    ]


@cache
def resolved(name: str) -> Path:
    return (BUILD / name).resolve()


def read_unit(entry: dict[str, str]) -> Unit:
    file = Path(entry["file"])
    command = shlex.split(entry["command"])
    place = command.index("-o")
    record = subprocess.check_output(["ninja", "-t", "deps", command[place + 1]], cwd=BUILD, text=True)
    inputs = frozenset(resolved(line.strip()) for line in record.splitlines() if line.startswith(" "))
    del command[place : place + 2]
    options = [word for word in command[1:] if word not in ("-c", str(file))]
    if file.suffix == ".cu":
        return Unit(file, cuda_options(), inputs)
    # Warnings and the tuning of code are GCC's to judge.
    return Unit(file, [word for word in options if not word.startswith(("-W", "-mstringop"))], inputs)


def check(unit: Unit) -> bool:
    record = CACHE / unit.key()
    if record.exists():
        return True
    command = [
        PROGRAM,
        "--quiet",
        f"--config-file={ROOT / '.clang-tidy'}",
        str(unit.file),
        "--",
        *unit.options,
    ]
    result = subprocess.run(command, cwd=BUILD, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, end="", flush=True)
        return False
    record.touch()
    return True


def unit_holding(file: Path, units: list[Unit]) -> Unit:
    holders = [unit for unit in units if file in unit.inputs]
    if not holders:
        sys.exit(f"{file} has not been compiled in {BUILD}, so it cannot be checked")
    return min(holders, key=lambda unit: len(unit.inputs))


def main() -> int:
    commands = BUILD / "compile_commands.json"
    if not commands.exists():
        sys.exit(f"there is no {commands}; ./run test makes it")
    entries = [entry for entry in json.loads(commands.read_text()) if not entry["file"].endswith(".c")]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        units = list(pool.map(read_unit, entries))
        wanted = {
            unit.file: unit for unit in (unit_holding(Path(name).resolve(), units) for name in sys.argv[1:])
        }
        return 0 if all(list(pool.map(check, wanted.values()))) else 1


if __name__ == "__main__":
    sys.exit(main())
