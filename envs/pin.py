"""Pin anew, from the requirements in pyproject.toml: `./run dev python envs/pin.py`.

Python comes from conda-forge. Its packages come from PyPI, which alone has all of them, and where
pip can tell from Linux whether each pin has a build for the other platforms.
"""

import json
import subprocess
import sys
import tomllib

import yaml
from packaging.requirements import Requirement

from tools import ENVS, ROOT

# pip resolves for the Python that runs it, so a new minor version takes two rounds.
FROM_CONDA = ["python==3.14.8", "pip==26.2.1"]
# PyPI has only their source for this Python, and users may have no compiler.
BUILT_BY_CONDA = ("immutables==",)
# What Snakemake's own process imports. Jobs can see the launcher's packages, so it has no others.
LAUNCHER = {"snakemake", "jsonschema", "packaging", "pygments", "python-calamine", "pyyaml"}
OTHER_PLATFORMS = [
    ["macosx_14_0_arm64"],
    ["manylinux_2_28_aarch64", "manylinux_2_27_aarch64", "manylinux2014_aarch64"],
]
HEADER = "# Written by pin.py from pyproject.toml. Do not edit.\n"


def resolve(requirements: list[str], *options: str) -> dict[str, str]:
    """The exact version of all that `requirements` need, by package."""
    command = [sys.executable, "-m", "pip", "install", "-qq", "--dry-run", "--ignore-installed", "--report=-"]
    report = json.loads(subprocess.check_output([*command, *options, *requirements]))
    packages = [item["metadata"] for item in report["install"]]
    return {package["name"].lower().replace("_", "-"): package["version"] for package in packages}


def pin() -> None:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    product = {Requirement(line).name: line for line in settings["project"]["dependencies"]}
    groups = {
        "analysis": [line for name, line in product.items() if name != "snakemake"],
        "launcher": [line for name, line in product.items() if name in LAUNCHER],
        "cluster": settings["project"]["optional-dependencies"]["cluster"],
        "tests": settings["dependency-groups"]["dev"],
    }
    # One version of each package serves all groups, since ./run combines them.
    versions = resolve([line for lines in groups.values() for line in lines])
    for group, lines in groups.items():
        pins = sorted(f"{name}=={versions[name]}" for name in resolve(lines) if name in versions)
        built = [pin for pin in pins if pin.startswith(BUILT_BY_CONDA)]
        pins = [pin for pin in pins if pin not in built]
        content = {"channels": ["conda-forge"], "dependencies": [*FROM_CONDA, *built, {"pip": pins}]}
        (ENVS / f"{group}.yaml").write_text(HEADER + yaml.safe_dump(content), encoding="utf-8")
        if group == "analysis":
            for tags in OTHER_PLATFORMS:
                resolve(pins, "--no-deps", "--only-binary=:all:", *(f"--platform={tag}" for tag in tags))


if __name__ == "__main__":
    pin()
