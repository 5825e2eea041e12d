"""Follow the scripts' imports, so that changed code reruns its rules and a remote copy can run."""

import hashlib
import re
import sys
from functools import cache
from pathlib import Path

RULES_DIR = Path(str(workflow.current_basedir))
IS_LOCAL = RULES_DIR.is_dir()
LIBRARY_IMPORT = re.compile(r"^\s*from (diffcoexpress[\w.]*|job) import", re.MULTILINE)


@cache
def source_file(path):
    """A file of the workflow, by its path from the root; a remote one is fetched."""
    # Local files are not copied to the source cache, where numba would have to compile them anew.
    return RULES_DIR.parent / path if IS_LOCAL else Path(workflow.source_path(f"../{path}"))


@cache
def source_text(path):
    return source_file(path).read_text(encoding="utf-8")


def imported_files(path, found):
    """Add `path` to `found`, with every file of ours that it imports, directly or not."""
    if path not in found:
        found.add(path)
        for module in LIBRARY_IMPORT.findall(source_text(path)):
            parts = module.split(".")
            for depth in range(1, len(parts)):
                found.add("/".join(["scripts", *parts[:depth], "__init__.py"]))
            if module != "diffcoexpress":
                imported_files(f"scripts/{'/'.join(parts)}.py", found)
    return found


def code_of(script, *data_files):
    """A fingerprint of all that a script runs. As a parameter, it reruns the rule when that changes."""
    files = sorted(imported_files(f"scripts/{script}", set(data_files)))
    return hashlib.sha256("".join(map(source_text, files)).encode()).hexdigest()[:12]


sys.path.insert(0, str(source_file("scripts/diffcoexpress/__init__.py").parents[1]))
