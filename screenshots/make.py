#!/usr/bin/env python3
"""Remakes the pictures in this folder by driving the real demo in tmux.

Usage: make.py [PATH_TO_OCEAN_CHAT]. Needs tmux, and what render.py needs.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from render import render

FOLDER = Path(__file__).resolve().parent
COLUMNS, ROWS = 104, 26
PATIENCE_SECONDS = 20


class Demo:
    """One run of `ocean-chat demo`, in a tmux server and a home folder of its own."""

    def __init__(self, binary: Path, home: Path, language: str) -> None:
        self.socket = home / "tmux"
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}
        self.environment["COLORTERM"] = "truecolor"
        size = ["-x", str(COLUMNS), "-y", str(ROWS)]
        self.tmux("new-session", "-d", *size, str(binary), "demo", "--lang", language)
        self.wait_for("●")

    def tmux(self, *words: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(self.socket), *words]
        return subprocess.run(command, env=self.environment, check=True, capture_output=True, text=True).stdout

    def press(self, *keys: str) -> None:
        """Sends keys by their tmux names. Anything else is typed."""
        self.tmux("send-keys", *keys)

    def wait_for(self, text: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text not in (screen := self.tmux("capture-pane", "-p")):
            if time.monotonic() > deadline:
                sys.exit(f"{text!r} never appeared:\n{screen}")
            time.sleep(0.05)

    def save(self, name: str) -> None:
        time.sleep(0.4)
        shown, x, y = map(int, self.tmux("display", "-p", "#{cursor_flag} #{cursor_x} #{cursor_y}").split())
        picture = render(self.tmux("capture-pane", "-e", "-N", "-p"), cursor=(x, y) if shown else None)
        picture.save(FOLDER / f"{name}.png", optimize=True)


def chat(demo: Demo) -> None:
    demo.press("C-k", "Sunday hike", "Enter")
    demo.wait_for("▀")
    demo.press("I'm in! Shall I bring 包子 for everyone? 🥟 The stall by my door opens at six.", "Enter")
    demo.wait_for("东门见")
    demo.press("See you on Sunday")


def threads(demo: Demo) -> None:
    demo.press("C-k", "老王", "Enter")
    demo.wait_for("› 体检预约")
    demo.press("好，订9点。I'll be there.", "Enter")
    demo.wait_for("没问题")
    demo.press("Which entrance should I use?")


def contacts(demo: Demo) -> None:
    demo.press("F6")
    demo.wait_for("Carla Diaz")
    demo.press("#", "choir", "Enter", "*", "#", "Enter", "Home", "Down")
    demo.wait_for("3 marked")


def review(text: str) -> Callable[[Demo], None]:
    """Steps through what waits to be reviewed, up to the dialog that shows `text`."""

    def play(demo: Demo) -> None:
        demo.press("C-k", "老王", "Enter")
        for _ in range(PATIENCE_SECONDS):
            demo.press("C-g")
            time.sleep(0.5)
            screen = demo.tmux("capture-pane", "-p")
            if text in screen:
                return
            # Ctrl-G comes back to the duplicate or name that was left, so the other kind has to be asked for.
            if "  o " in screen:
                demo.press("o")
                time.sleep(0.5)
                if text in demo.tmux("capture-pane", "-p"):
                    return
            demo.press("Escape")
            time.sleep(0.3)
        demo.wait_for(text)

    return play


def negotiation(demo: Demo) -> None:
    demo.press("C-k", "set my availability", "Enter", "weekdays after 6pm, weekends", "Enter")
    demo.press("C-k", "约老王下周六中午在老街茶馆见", "Enter", "Enter")
    demo.wait_for("your turn")
    demo.press("M-m", "Right", "Enter")
    demo.wait_for("accepted")
    demo.press("Escape")
    time.sleep(0.3)
    demo.press("F3")
    demo.wait_for("Coming up")
    demo.press("End")


def poll(demo: Demo) -> None:
    demo.press("C-k", "set my availability", "Enter", "weekdays after 6pm, Saturdays", "Enter")
    demo.press("C-k", "Sunday hike", "Enter", "Saturday suits me too", "PPage")
    demo.wait_for("[ ]")


def market(demo: Demo) -> None:
    demo.press("C-k", "buy something", "Enter")
    demo.wait_for("Folding bike")
    demo.press("Enter", "m", "800", "Enter", "tomorrow noon", "Enter")
    time.sleep(0.5)
    demo.press("y")
    time.sleep(0.5)
    demo.press("C-k", "Bike Liu", "Enter", "Does it come with a bell?")
    demo.wait_for("Confirm the order")


def agents(demo: Demo) -> None:
    demo.press("F7")
    demo.wait_for("waits for you")
    demo.press("Enter", "Down", "Down", "Down")


SCENES: list[tuple[str, str, Callable[[Demo], None]]] = [
    ("chat", "en", chat),
    ("threads", "en", threads),
    ("negotiation", "en", negotiation),
    ("poll", "en", poll),
    ("market", "en", market),
    ("contacts", "en", contacts),
    ("agents", "en", agents),
    ("merge", "en", review("The same person?")),
    ("names", "zh", review("李丽 · ")),
]


def main() -> None:
    binary = Path(sys.argv[1]) if len(sys.argv) > 1 else FOLDER.parent / "target/release/ocean-chat"
    for name, language, play in SCENES:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            demo = Demo(binary.resolve(), Path(home), language)
            try:
                play(demo)
                demo.save(name)
            finally:
                demo.tmux("kill-server")


if __name__ == "__main__":
    main()
