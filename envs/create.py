"""Create a conda environment without conda: `create.py PREFIX FILE.yaml ...`."""

import asyncio
import subprocess
import sys
from pathlib import Path

import rattler
import yaml

from tools import TOOLS


async def install_from_conda_forge(prefix: Path, specs: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=TOOLS / "cache" / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, TOOLS / "cache" / "packages", show_progress=sys.stderr.isatty())


def install_from_pypi(prefix: Path, pins: list[str]) -> None:
    python = [str(prefix / "bin" / "python"), "-I", "-Wignore", "-m"]
    options = ["-qq", "--disable-pip-version-check", "--no-user", "--no-compile"]
    subprocess.run([*python, "pip", "install", *options, *pins], check=True)
    # Faster than pip's way: on all cores, and without the packages' tests.
    (packages,) = prefix.glob("lib/python3.??/site-packages")
    subprocess.run([*python, "compileall", "-qq", "-j0", "-x", "site-packages/.*/tests/", str(packages)])


def create(prefix: Path, files: list[Path]) -> None:
    entries = [entry for file in files for entry in yaml.safe_load(file.read_bytes())["dependencies"]]
    asyncio.run(install_from_conda_forge(prefix, [entry for entry in entries if isinstance(entry, str)]))
    install_from_pypi(prefix, [pin for entry in entries if isinstance(entry, dict) for pin in entry["pip"]])


if __name__ == "__main__":
    try:
        create(Path(sys.argv[1]), [Path(file) for file in sys.argv[2:]])
    except KeyboardInterrupt:
        sys.exit(1)
    except Exception as error:  # rattler's errors share no class
        sys.exit(str(error))
