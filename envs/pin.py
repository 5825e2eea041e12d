"""Pin anew, from the requirements in pyproject.toml: `./run dev python envs/pin.py`."""

import asyncio
import json
import tempfile
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from create import install_conda, pip_install
from tools import ENVS, ROOT

PYTHON = "python=3.12"
FROM_PYPI = {"anndata", "fastcluster", "geoparse", "gseapy", "kmedoids", "python-calamine"}
CONDA_NAMES = {"matplotlib": "matplotlib-base"}
# What the rules import when parsed. Jobs can see the launcher's packages, so it has no others.
PARSE_TIME = {"snakemake", "jsonschema", "packaging", "python-calamine", "pyyaml"}
HEADER = "# Written by pin.py from pyproject.toml. Do not edit.\n"


def pip_pins(prefix: Path, requirements: list[str], pinned: list[str], *options: str) -> list[str]:
    """Install `requirements` in agreement with `pinned`, and return the exact versions that pip added."""
    constraints, report = prefix / "constraints.txt", prefix / "report.json"
    constraints.write_text("\n".join(pinned))
    pip_install(prefix, f"--constraint={constraints}", f"--report={report}", *options, *requirements)
    added = [item["metadata"] for item in json.loads(report.read_bytes())["install"]]
    return sorted(f"{canonicalize_name(package['name'])}=={package['version']}" for package in added)


def write(name: str, conda: list[str], pip: list[str]) -> None:
    content = {"channels": ["conda-forge"], "dependencies": [*conda, {"pip": pip}]}
    (ENVS / f"{name}.yaml").write_text(HEADER + yaml.safe_dump(content))


def pin(prefix: Path) -> None:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project = settings["project"]
    bounds = {canonicalize_name(r.name): str(r.specifier) for r in map(Requirement, project["dependencies"])}

    from_conda = sorted(bounds.keys() - FROM_PYPI - {"snakemake"})
    specs = [PYTHON, "pip", *(CONDA_NAMES.get(name, name) + bounds[name] for name in from_conda)]
    # Only Python's packages are pinned: the system libraries under them differ between Linux and macOS.
    versions = {
        record.name.normalized: record.version
        for record in asyncio.run(install_conda(prefix, specs))
        if record.name.normalized == "python" or any(need.split()[0] == "python" for need in record.depends)
    }
    base = [f"{name}=={versions[name]}" for name in ("python", "pip")]
    conda = sorted(f"{name}=={version}" for name, version in versions.items())

    analysis = pip_pins(prefix, [name + bounds[name] for name in sorted(FROM_PYPI)], conda)
    write("analysis", conda, analysis)
    pinned = conda + analysis
    alone = ["--dry-run", "--ignore-installed"]
    launcher = pip_pins(prefix, [name + bounds[name] for name in sorted(PARSE_TIME)], pinned, *alone)
    write("launcher", base, launcher)
    pinned += launcher
    for name, requirements in [
        ("cluster", project["optional-dependencies"]["cluster"]),
        ("tests", settings["dependency-groups"]["dev"]),
    ]:
        write(name, base, sorted(set(pip_pins(prefix, requirements, pinned, *alone)) - set(launcher)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        pin(Path(scratch))
