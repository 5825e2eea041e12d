"""Keep the pinned environments in `.tools/`. This needs nothing but Python and pip."""

import fcntl
import hashlib
import os
import sys
from pathlib import Path

ENVS = Path(__file__).resolve().parent
ROOT = ENVS.parent
TOOLS = ROOT / ".tools"


def environment(*files: Path) -> Path:
    """The folder of the conda environment that holds the packages of all `files`, built if need be."""
    os.environ["PYTHONNOUSERSITE"] = "1"  # packages in ~/.local would take the place of the pinned ones
    # An environment holds its own path, so a moved clone needs new ones.
    content = b"".join([bytes(ROOT), *(file.read_bytes() for file in files)])
    prefix = TOOLS / "envs" / hashlib.sha256(content).hexdigest()[:12]
    finished = prefix / "finished"
    if not finished.exists():
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with (TOOLS / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not finished.exists():
                names = ", ".join(file.name for file in files)
                print(f"Installing the packages of {names}. This is done once.", file=sys.stderr)
                _build(prefix, files, lock.fileno())
                finished.touch()
    return prefix


def _build(prefix: Path, files: tuple[Path, ...], lock: int) -> None:
    # Imported here, to keep them out of every later start.
    import shutil
    import subprocess
    from importlib.util import find_spec

    def call(*command: str | Path, **variables: str) -> None:
        # The command inherits the lock, and so holds it even if this process is killed.
        if subprocess.run(command, env=os.environ | variables, stdout=sys.stderr, pass_fds=[lock]).returncode:
            sys.exit("Error: the set-up failed; the cause is above. Run the same command to try again.")

    installer = TOOLS / "installer"
    for unfinished in (prefix, installer):
        shutil.rmtree(unfinished, ignore_errors=True)
    python: str | Path = sys.executable
    if not find_spec("pip"):
        call(python, "-m", "venv", installer / "venv")
        python = installer / "venv" / "bin" / "python"
    pip = ["-m", "pip", "install", "-qq", "--disable-pip-version-check", "--no-user"]
    call(python, *pip, "--target", installer / "packages", "--requirement", ENVS / "installer.txt")
    call(python, ENVS / "create.py", prefix, *files, PYTHONPATH=str(installer / "packages"))
    shutil.rmtree(installer)


if __name__ == "__main__":
    print(environment(Path(sys.argv[1])))
