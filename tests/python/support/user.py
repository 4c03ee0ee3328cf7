"""A person with a home folder of their own, who runs the real binary."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 30
BINARY = Path(os.environ["OCEAN_CHAT_BINARY"]).resolve(strict=True)


class User:
    def __init__(self, home: Path, url: str) -> None:
        home.mkdir()
        self.home = home
        self.data_dir = home / "data"
        # Nothing is inherited, so nothing leads to the public service or to real files.
        self.environment = {
            "HOME": str(home),
            "OCEAN_CHAT_DIR": str(self.data_dir),
            "OCEANBUS_ROSTER": str(home / "roster.json"),
            "OCEANBUS_BASE_URL": url,
            "LANG": "en_US.UTF-8",
        }

    def json(self, *arguments: str, stdin: str = "") -> Any:
        """The `--json` result of a command that must succeed."""
        return json.loads(self.run("--json", *arguments, stdin=stdin))

    def run(self, *arguments: str, stdin: str = "") -> str:
        """What a command that must succeed prints. A text pipe would hide its carriage returns."""
        outcome = subprocess.run(
            [BINARY, *arguments],
            input=stdin.encode(),
            capture_output=True,
            cwd=self.home,
            env=self.environment,
            timeout=PATIENCE_SECONDS,
            check=False,
        )
        if outcome.returncode != 0:
            raise AssertionError(f"{arguments} exited {outcome.returncode}: {outcome.stderr.decode()}")
        return outcome.stdout.decode()

    def spawn(self, *arguments: str) -> subprocess.Popen[bytes]:
        command = [str(BINARY), "--json", *arguments]
        return subprocess.Popen(command, stdout=subprocess.PIPE, cwd=self.home, env=self.environment)
