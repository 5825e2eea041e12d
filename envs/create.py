"""Create a conda environment without conda: `create.py PREFIX FILE.yaml ...`."""

import asyncio
import subprocess
import sys
from pathlib import Path

import rattler
import yaml

from tools import TOOLS


async def install_conda(prefix: Path, specs: list[str]) -> list[rattler.RepoDataRecord]:
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=TOOLS / "cache" / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, TOOLS / "cache" / "packages", show_progress=sys.stderr.isatty())
    return records


def pip_install(prefix: Path, *arguments: str) -> None:
    options = ["-qq", "--disable-pip-version-check", "--no-user"]
    subprocess.run(
        [prefix / "bin" / "python", "-I", "-m", "pip", "install", *options, *arguments], check=True
    )


def create(prefix: Path, files: list[Path]) -> None:
    entries = [entry for file in files for entry in yaml.safe_load(file.read_bytes())["dependencies"]]
    asyncio.run(install_conda(prefix, [entry for entry in entries if isinstance(entry, str)]))
    pip_install(prefix, *(pin for entry in entries if isinstance(entry, dict) for pin in entry["pip"]))


if __name__ == "__main__":
    try:
        create(Path(sys.argv[1]), [Path(file) for file in sys.argv[2:]])
    except KeyboardInterrupt:
        sys.exit(1)
    except Exception as error:  # rattler's errors share no class
        sys.exit(str(error))
