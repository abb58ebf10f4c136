#!/usr/bin/env python3
"""Checks the manual's links, paths, tests and command lines against the tree and the programs."""

import os
import re
import shlex
import subprocess
import unittest
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import dropwhile, groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GLIMMER_BUILD", ROOT / "build"))
SOURCE_FOLDERS = (
    ".ci|assets|cmake|converters|docs|examples|packaging|python|renderer|shaders|tests|third_party|training"
    "|viewer"
)

CODE_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
LINK_TARGET = re.compile(r"\]\(([^)\s]+)\)")
OPTION = re.compile(r"(?<![\w-])--?[a-z][\w-]*")


@dataclass(frozen=True)
class Page:
    path: Path
    text: str

    @staticmethod
    def read(path: Path) -> "Page":
        return Page(path, path.read_text(encoding="utf-8"))

    def prose(self) -> str:
        return CODE_BLOCK.sub("", self.text)

    def anchors(self) -> set[str]:
        """Those that GitHub gives the headings."""
        headings = re.findall(r"^#+ (.*)", LINK_TARGET.sub("", self.prose()), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    def links(self) -> Iterator[tuple[str, Path, str]]:
        """Each relative link or image as it is written, its file and its anchor."""
        for link in LINK_TARGET.findall(self.prose()):
            if "://" not in link:
                name, _, anchor = link.partition("#")
                yield link, (self.path.parent / name).resolve() if name else self.path, anchor

    def shell_lines(self) -> Iterator[str]:
        for language, code in CODE_BLOCK.findall(self.text):
            if language in ("", "sh"):
                yield from re.sub(r" *\\\n *", " ", code).splitlines()
        yield from re.findall(r"`((?:glimmer|\./run) [^`]*)`", self.prose())


@cache
def manual() -> list[Page]:
    return [Page.read(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]]


def broken_links(page: Page) -> Iterator[str]:
    for link, file, anchor in page.links():
        if not file.exists() or (anchor and anchor not in Page.read(file).anchors()):
            yield link


@cache
def source_files() -> list[str]:
    return [path.as_posix() for folder in SOURCE_FOLDERS.split("|") for path in (ROOT / folder).rglob("*")]


def missing_paths(page: Page) -> Iterator[str]:
    """A path starts at the root, but a source file may go by its last parts. NAME is a placeholder."""
    for word in re.findall(r"[\w./*-]*[\w/*]", LINK_TARGET.sub(" ", page.text)):
        if "NAME" in word:
            continue
        if re.match(f"({SOURCE_FOLDERS})/", word):
            if not any(ROOT.glob(word)):
                yield word
        elif re.search(r"\w\.(h|cpp|cu|cuh|py)$", word):
            ending = "/" + word.removeprefix("glimmer/")
            if not any(file.endswith(ending) for file in source_files()):
                yield word


@cache
def test_names() -> set[str]:
    names: set[str] = set()
    for path in [*ROOT.glob("tests/**/*.cpp"), *ROOT.glob("tests/**/CMakeLists.txt")]:
        text = path.read_text("utf-8")
        names.update(".".join(name) for name in re.findall(r"TEST(?:_[FP])?\((\w+),\s+(\w+)", text))
        names.update(re.findall(r"_test\((?:NAME )?(\w+\.\w+)", text))
    return names


def missing_tests(page: Page) -> Iterator[str]:
    for name in re.findall(r"`([A-Z]\w*\.[A-Z]\w{8,})`", page.prose()):
        if name not in test_names():
            yield name


@cache
def help_of(program: str, *command: str) -> str:
    arguments = [str(BUILD / program), *command, "--help"]
    return subprocess.run(arguments, capture_output=True, encoding="utf-8", check=True).stdout


def options_of(program: str, *command: str) -> set[str]:
    entries = re.findall(r"^  (-\S+)", help_of(program, *command), re.MULTILINE)
    return set(OPTION.findall(" ".join(entries)))


def listed_under(heading: str) -> set[str]:
    (section,) = [part for part in help_of("glimmer").split("\n\n") if part.strip().startswith(heading)]
    return set(re.findall(r"^  (\S+)", section, re.MULTILINE))


def unknown_options(arguments: list[str], known: set[str]) -> list[str]:
    named = [OPTION.match(argument.lstrip("[")) for argument in arguments]
    return [option[0] for option in named if option and option[0] not in known]


def unknown_to_glimmer(arguments: list[str]) -> list[str]:
    first = arguments[0] if arguments else ""
    if first in listed_under("Commands"):
        return unknown_options(arguments, options_of("glimmer", first))
    if re.fullmatch(r"[a-z][a-z-]*", first) and first not in listed_under("Built-in scenes"):
        return [first]
    return unknown_options(arguments, options_of("glimmer"))


def unknown_to_run(arguments: list[str]) -> list[str]:
    own_commands = re.findall(r"^# +\./run ([a-z-]+)", (ROOT / "run").read_text("utf-8"), re.MULTILINE)
    match arguments:
        case ["bench", *rest]:
            return unknown_options(rest, options_of("glimmer_bench"))
        case ["install", *groups]:
            packages = (ROOT / "third_party/packages.txt").read_text("utf-8")
            known = re.findall(r"^\w+", packages, re.MULTILINE)
            return [group for group in groups if group.islower() and group not in known]
        case [first, *_] if first in own_commands:
            return []
    return unknown_to_glimmer(arguments)


def simple_commands(line: str) -> Iterator[list[str]]:
    """The words of each, from its program on. Two spaces end the line, since a remark follows them."""
    if not re.search(r"(glimmer|\./run) ", line):
        return
    words = shlex.split(re.split(r" {2}| #", line.strip())[0])
    for is_operator, group in groupby(words, lambda word: word in ("&&", "||", "|")):
        command = list(dropwhile(lambda word: re.match(r"\w+=", word), group))
        if command and command[0] in ("mpirun", "srun", "compute-sanitizer"):
            command = list(dropwhile(lambda word: Path(word).name != "glimmer", command))
        if command and not is_operator:
            yield command


def unknown_arguments(page: Page) -> Iterator[str]:
    for line in page.shell_lines():
        for program, *arguments in simple_commands(line):
            if program == "./run":
                yield from unknown_to_run(arguments)
            elif Path(program).name == "glimmer":
                yield from unknown_to_glimmer(arguments)


class Manual(unittest.TestCase):
    maxDiff = None

    def expect_none(self, find: Callable[[Page], Iterator[str]]) -> None:
        found = [f"{page.path.relative_to(ROOT)}: {mistake}" for page in manual() for mistake in find(page)]
        self.assertEqual(found, [])

    def test_links_anchors_and_images_resolve(self) -> None:
        self.expect_none(broken_links)

    def test_paths_exist(self) -> None:
        self.expect_none(missing_paths)

    def test_tests_exist(self) -> None:
        self.expect_none(missing_tests)

    def test_command_lines_are_those_of_the_programs(self) -> None:
        self.expect_none(unknown_arguments)

    def test_every_page_and_image_is_linked_to(self) -> None:
        linked = {file for page in manual() for _, file, _ in page.links() if file != page.path}
        files = {
            path for path in ROOT.glob("docs/**/[!.]*") if path.suffix in (".md", ".jpg", ".png", ".svg")
        }
        self.assertEqual(files - linked, set())

    def test_every_option_is_mentioned(self) -> None:
        options = options_of("glimmer").union(*(options_of("glimmer", c) for c in listed_under("Commands")))
        mentioned = {option for page in manual() for option in OPTION.findall(page.text)}
        self.assertEqual(options - mentioned, {"-h", "--output"} - mentioned)


class PlantedMistakes(unittest.TestCase):
    """Each check finds what is wrong in a page, and passes what is right beside it."""

    def expect(self, find: Callable[[Page], Iterator[str]], text: str, mistakes: list[str]) -> None:
        self.assertEqual(list(find(Page(ROOT / "docs/planted.md", text))), mistakes)

    def test_links(self) -> None:
        text = "[a](../README.md#limits), [b](../README.md#nowhere), ![c](images/none.png), [d](https://a.b)"
        self.expect(broken_links, text, ["../README.md#nowhere", "images/none.png"])

    def test_paths(self) -> None:
        text = "See tests/docs. `tests/none/`, `docs/docs_test.py`, `none.cpp`, docs_test.py, viewer/NAME.h."
        self.expect(missing_paths, text, ["tests/none/", "docs/docs_test.py", "none.cpp"])

    def test_tests(self) -> None:
        text = "`Obj.MissingFilesAreWarnings`, `Obj.MissingFilesAreErrors` and `Leaf.Size`"
        self.expect(missing_tests, text, ["Obj.MissingFilesAreErrors"])

    def test_command_lines(self) -> None:
        text = """`glimmer rendre`, `glimmer island --eye -1,0,0` and
            ```sh
            glimmer info a.glb --json --spp 4    # --remark
            A=1 ./run install build nothing && ./run render a.glb \\
              -o 'a_##.png' --samples 4
            mpirun -n 2 build/glimmer render a.glb [--quick]
            ./run bench --parts rays --slow
            ./run test -R Docs
            ```"""
        self.expect(unknown_arguments, text, ["--spp", "nothing", "--samples", "--quick", "--slow", "rendre"])


if __name__ == "__main__":
    unittest.main()
