"""A rule hands on a download as a link, since Snakemake deletes outputs and the file may be the user's."""

import os
from pathlib import Path


def link(output: str, file: Path) -> None:
    Path(output).symlink_to(os.path.relpath(file.resolve(), Path(output).parent.resolve()))


def followed(path: str) -> str:
    """The file that a rule's link stands for, so that messages and records name it."""
    return os.path.relpath(Path(path).resolve()) if Path(path).is_symlink() and "resources/" in path else path


def linked(paths: list[str]) -> str | None:
    """What an optional link stands for. An empty file takes its place when there is nothing."""
    return next((followed(path) for path in paths if Path(path).stat().st_size), None)
