"""What surrounds the jobs: the memory limit, the terminal, and the end of a failed run.

A workflow that uses this one as a module keeps its own.
"""

import os

from diffcoexpress.cli.earlier import EarlierResults
from diffcoexpress.cli.terminal import Terminal
from diffcoexpress.faults import FAULTS_ARE_COLLECTED
from diffcoexpress.machine import memory_mb

TERMINAL = Terminal(workflow)
EARLIER_RESULTS = EarlierResults(workflow)

if workflow.is_main_process and workflow.modifier.is_main_snakefile():
    for handler in logger.handlers:
        if handler.name == "DefaultStreamHandler" and not workflow.output_settings.verbose:
            handler.filters.insert(0, TERMINAL)
    # Only a cluster has nodes. A tenth of the memory is left to Snakemake and the system.
    if (
        workflow.resource_settings.nodes is None
        and not {"mem", "mem_mb", "mem_mib"} & workflow.global_resources.keys()
    ):
        workflow.register_resource("mem_mb", memory_mb() * 9 // 10)


onstart:
    EARLIER_RESULTS.keep()
    if any(TERMINAL in handler.filters for handler in logger.handlers):
        os.environ[FAULTS_ARE_COLLECTED] = "1"


onsuccess:
    EARLIER_RESULTS.discard()
    if TERMINAL.brief:
        index = Path("results/index.html")
        print(f"Done. Open {index}" if index.exists() else "Done. See results/", file=sys.stderr)


onerror:
    EARLIER_RESULTS.restore_failed()
    for fault in TERMINAL.faults:
        print(f"\nError: {fault}", file=sys.stderr)
