"""Follow the scripts' imports, so that changed code reruns its rules and a remote copy can run."""

import hashlib
import re
import sys
import uuid
from functools import cache
from pathlib import Path, PurePosixPath

RULES_DIR = workflow.current_basedir
IS_REMOTE = not Path(str(RULES_DIR)).is_dir()
LIBRARY_IMPORT = re.compile(r"^\s*from (diffcoexpress[\w.]*|job) import", re.MULTILINE)

if IS_REMOTE:
    address = RULES_DIR.get_path_or_uri(secret_free=True)
    ROOT = Path(".snakemake/diffcoexpress", hashlib.sha256(address.encode()).hexdigest()[:12]).resolve()
else:
    ROOT = Path(str(RULES_DIR)).parent
# A wheel holds the workflow inside the package; a checkout holds the package inside the workflow.
LIBRARY = ROOT.parent if (ROOT.parent / "paths.py").is_file() else ROOT / "scripts/diffcoexpress"


@cache
def source_file(path):
    """A file of the workflow, by its path from the root of a checkout; a remote one is fetched."""
    in_library = path.removeprefix("scripts/diffcoexpress/")
    file = ROOT / path if in_library == path else LIBRARY / in_library
    if IS_REMOTE:
        # Snakemake's own cache changes the names of some files, so Python could not import from it.
        content = Path(workflow.source_path(f"../{path}")).read_bytes()
        if not file.exists() or file.read_bytes() != content:
            file.parent.mkdir(parents=True, exist_ok=True)
            draft = file.with_name(uuid.uuid4().hex)
            draft.write_bytes(content)
            draft.replace(file)
    return file


@cache
def source_text(path):
    return source_file(path).read_text(encoding="utf-8")


def imported_files(path, found):
    """Add `path` to `found`, with every file of ours that it imports, directly or not."""
    if path not in found:
        found.add(path)
        for module in LIBRARY_IMPORT.findall(source_text(path)):
            file = PurePosixPath(*module.split("."))
            found.update(f"scripts/{package}/__init__.py" for package in file.parents[:-1])
            if module != "diffcoexpress":
                imported_files(f"scripts/{file}.py", found)
    return found


def code_of(script, *data_files):
    """A fingerprint of all that a script runs. As a parameter, it reruns the rule when that changes."""
    files = sorted(imported_files(f"scripts/{script}", set(data_files)))
    return hashlib.sha256(b"".join(source_file(path).read_bytes() for path in files)).hexdigest()[:12]


def fetch_what_parsing_needs():
    for rules_file in re.findall(r'^include: "(.+)"', source_text("Snakefile"), re.MULTILINE):
        for path in imported_files(rules_file, set()):
            source_file(path)
    schemas = ["config.schema.yaml", "samples.schema.yaml"]
    for name in schemas:
        schemas += re.findall(r"\$ref: (\S+\.yaml)", source_text(f"config/schemas/{name}"))


if IS_REMOTE:
    fetch_what_parsing_needs()
# Jobs inherit this path.
if str(LIBRARY.parent) not in sys.path:
    sys.path.insert(0, str(LIBRARY.parent))
