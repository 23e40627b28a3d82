"""Whether the locked install needs no compiler, on each platform and Python that the README claims.

It reads the lock alone, so it needs no other Python.
"""

import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = (11, 12, 13)
LINUX = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 32))]
# By sys_platform and platform_machine, the tags of the wheels that fit.
PLATFORMS = {
    ("linux", "x86_64"): [f"{tag}_x86_64" for tag in LINUX],
    ("linux", "aarch64"): [f"{tag}_aarch64" for tag in LINUX],
    ("win32", "AMD64"): ["win_amd64"],
    ("win32", "ARM64"): ["win_arm64"],
    ("darwin", "x86_64"): list(tags.mac_platforms((13, 0), "x86_64")),
    ("darwin", "arm64"): list(tags.mac_platforms((13, 0), "arm64")),
}
UNCLAIMED = {(11, "win32", "ARM64")}  # PyYAML has no wheel for it
SYSTEMS = {"linux": "Linux", "win32": "Windows", "darwin": "Darwin"}


def lacking(needs: list[Requirement], wheels: dict[str, set[tags.Tag]]) -> list[str]:
    faults = []
    for minor, ((system, machine), platforms) in product(PYTHONS, PLATFORMS.items()):
        if (minor, system, machine) in UNCLAIMED:
            continue
        fitting = {*tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms)}
        fitting |= {*tags.compatible_tags((3, minor), f"cp3{minor}", platforms)}
        where = {"sys_platform": system, "platform_system": SYSTEMS[system]}
        where |= {"platform_machine": machine, "os_name": "nt" if system == "win32" else "posix"}
        where |= {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.0"}
        for need in (one for one in needs if not one.marker or one.marker.evaluate(where)):
            if fitting.isdisjoint(wheels[f"{need.name}{need.specifier}"]):
                faults.append(f"{need.name} has no wheel for 3.{minor} on {system} {machine}")
    return faults


def main() -> None:
    export = [sys.executable, "-m", "uv", "export", "--frozen", "--no-hashes", "--no-emit-project"]
    lines = subprocess.run(export, cwd=ROOT, check=True, capture_output=True, text=True).stdout
    needs = [Requirement(line) for line in lines.splitlines() if line[:1].isalnum()]
    wheels = {
        f"{package['name']}=={package['version']}": {
            tag
            for wheel in package.get("wheels", ())
            for tag in parse_wheel_filename(wheel["url"].rpartition("/")[2])[3]
        }
        for package in tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    }
    if faults := lacking(needs, wheels):
        sys.exit("\n".join(faults))
    print(f"All {len(needs)} packages have wheels on {len(PLATFORMS)} platforms.")


if __name__ == "__main__":
    main()
