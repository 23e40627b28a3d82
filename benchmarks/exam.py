"""Writing a large exam."""

import subprocess
import sys
import tempfile

from measure import report, seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "noughts", "exam", "--out", folder, "--count", "300"]
        time = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
    report("300 questions and answers, as PDF and TikZ", f"{time:.0f} s", "60 s", time <= 60)


if __name__ == "__main__":
    main()
