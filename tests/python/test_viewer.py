import subprocess
import threading
import time

import pytest

import glimmer


def xdotool(*arguments):
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True, check=False).stdout.split()


def close_when_shown(titles):
    deadline = time.monotonic() + 300
    while (
        not (windows := xdotool("search", "--onlyvisible", "--name", "From Python"))
        and time.monotonic() < deadline
    ):
        time.sleep(0.1)
    titles.extend(windows)
    while xdotool("search", "--onlyvisible", "--name", "From Python"):
        xdotool("windowfocus", windows[0], "key", "ctrl+q")
        time.sleep(0.3)


def test_show_opens_the_window_on_the_scene():
    scene = glimmer.Scene()
    scene.add_sphere()
    windows = []
    threading.Thread(target=close_when_shown, args=(windows,), daemon=True).start()
    assert glimmer.show(scene, "cpu") is scene
    assert windows


def test_show_says_why_there_is_no_window(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(glimmer.Error, match="display"):
        glimmer.show(glimmer.Scene(), "cpu")
