"""Choose which of Snakemake's messages reach the terminal. Its log file keeps them all."""

import logging
import os
import re
import sys
from typing import Any

from diffcoexpress.faults import fault_in

# An environment variable: show one line a job in place of Snakemake's paragraphs.
BRIEF = "DIFFCOEXPRESS_BRIEF"

_ROUTINE_EVENTS = {
    "workflow_started",
    "run_info",
    "resources_info",
    "job_started",
    "job_finished",
    "progress",
}
_ROUTINE_MESSAGES = (
    "Activating conda environment",
    "Assuming unrestricted",
    "Building DAG",
    "Cleaning up ",
    "Complete log(s)",
    "Conda environments: ignored",
    "DAG of jobs will be updated",
    "Downloading and installing remote",
    "Elapsed time",
    "Environment for ",
    "Exiting because a job",
    "Removing incomplete Conda",
    "Removing output",
    "Removing temporary output",
    "SLURM run ID",
    "Select jobs to execute",
    "Shutting down",
    "Updating checkpoint",
    "Updating job",
    "Using shell",
    "WorkflowError:\nAt least one job",
)
# Says no more than the job's own error, which follows.
_SCRIPT_FAILED = re.compile(r"CalledProcessError.*\.snakemake/scripts/.*(exit status 1\.|SIGINT)", re.DOTALL)


class Terminal(logging.Filter):
    """A filter for Snakemake's stream handler, which also collects the faults that users can mend."""

    def __init__(self, workflow: Any) -> None:
        super().__init__()
        self.workflow = workflow
        self.brief = BRIEF in os.environ
        self.faults: list[str] = []
        self.started: set[int] = set()

    def filter(self, record: Any) -> bool:
        event, text = str(getattr(record, "event", "")), str(record.msg)
        if event == "job_error":
            return self._handle_failure(record)
        if event == "error" and _SCRIPT_FAILED.search(text):
            return False
        if event == "job_info" and self.brief:
            self._show_job(record)
            return False
        if self.faults and event != "job_info":
            return False  # all about shutting down
        return not (self.brief and (event in _ROUTINE_EVENTS or text.startswith(_ROUTINE_MESSAGES)))

    def _handle_failure(self, record: Any) -> bool:
        """Tell whether Snakemake's own account of a failed job is wanted."""
        fault = fault_in(record.log[0]) if record.log else ""
        if fault:
            self.workflow.get_rule(record.rule_name).restart_times = 0  # it would only fail again
            if fault not in self.faults:
                self.faults.append(fault)
        elif self.brief:
            cause = f" {record.rule_msg.strip()}" if record.rule_msg else ""
            print(f"The step {record.rule_name} failed.{cause} See {', '.join(record.log)}", file=sys.stderr)
        return not (fault or self.brief)

    def _show_job(self, record: Any) -> None:
        self.started.add(record.jobid)
        subject = ", ".join(record.wildcards.values())
        step = f"[{len(self.started)}/{len(self.workflow.dag)}] {record.rule_name}"
        print(f"{step}: {subject}" if subject else step, file=sys.stderr)
