import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest


class Project:
    """A folder of scratch modules, whose kernels are run in new processes with one cache."""

    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"

    def write(self, **modules):
        for name, source in modules.items():
            Path(self.folder, f"{name}.py").write_text(dedent(source), encoding="utf-8")

    def run(self, script, **variables):
        """What the script prints. It must print nothing on standard error."""
        self.write(script=script)
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(self.cache), **variables}
        # Python would take an old .pyc for a file that changed within a second but not in size.
        command = [sys.executable, "-B", "-W", "error", "script.py"]
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True, timeout=300
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    def cached(self):
        return sorted(file for file in self.cache.rglob("*") if file.is_file())


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
