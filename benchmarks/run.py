"""Every benchmark, or those named: `python benchmarks/run.py [NAME…]`. It prints Markdown rows."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
NAMES = [
    "textbook",
    "tracing",
    "culprits",
    "programs",
    "exercises",
    "verdicts",
    "board",
    "classroom",
    "languages",
    "homework",
    "gradebook",
    "similarity",
    "exam",
    "website",
    "rooms",
    "engine",
    "strength",
    "learning",
    "networks",
    "proof",
]

with tempfile.TemporaryDirectory() as home:
    # They share the tests' games, bots and drivers, and stay out of the real archive.
    environment = os.environ | {"PYTHONPATH": str(HERE.parent / "tests"), "NOUGHTS_HOME": home}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # start-up is timed as Python usually runs
    for name in sys.argv[1:] or NAMES:
        subprocess.run([sys.executable, HERE / f"{name}.py"], env=environment, check=True)
