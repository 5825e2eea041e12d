"""Where the workflow's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_PACKAGED = _PACKAGE / "workflow"

# A wheel holds the workflow inside the package; a checkout holds the package inside the workflow.
WORKFLOW_ROOT = _PACKAGED if _PACKAGED.is_dir() else _PACKAGE.parents[1]

DEFAULT_CONFIG = Path("config/config.yaml")
