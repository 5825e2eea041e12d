"""Keep earlier results through a failed job: Snakemake deletes a job's outputs before it starts it.

Its `update` flag is no help, since it restores a file with a new date, which then passes for current.
"""

import os
import shutil
from pathlib import Path
from typing import Any


class EarlierResults:
    """Copies of the finished outputs that this run will replace, with Snakemake's records of them."""

    def __init__(self, workflow: Any) -> None:
        self.workflow = workflow
        self.folder = Path(".snakemake/earlier", str(os.getpid()))
        self.kept: dict[str, tuple[Path, Any]] = {}

    def keep(self) -> None:
        self.discard()
        self.folder.mkdir(parents=True)
        for output in (output for job in self.workflow.dag.needrun_jobs() for output in job.output):
            record, file = self.workflow.persistence.metadata(output), Path(output)
            # A file that was written after its record is the remains of a killed job.
            if record and file.is_file() and not file.is_symlink() and file.stat().st_mtime == record.endtime:
                copy = self.folder / str(len(self.kept))
                try:
                    copy.hardlink_to(file)
                except OSError:
                    shutil.copy2(file, copy)
                self.kept[str(output)] = copy, record

    def restore_failed(self) -> None:
        """With its record, a file is as much out of date as before, so the next run tries again."""
        persistence, scheduler = self.workflow.persistence, self.workflow.scheduler
        # After Ctrl-C, local jobs have ended, while a cluster's may still be writing.
        ended = scheduler.failed | (scheduler.running if self.workflow.local_exec else set())
        for output in (output for job in ended for output in job.output):
            if output in self.kept:
                copy, record = self.kept[output]
                try:
                    Path(output).parent.mkdir(parents=True, exist_ok=True)
                    shutil.move(copy, str(output))
                    persistence._write_record(persistence._get_key(output), record)
                except OSError:  # such as a full disk: better no file than a part, or one without its record
                    Path(output).unlink(missing_ok=True)
        self.discard()

    def discard(self) -> None:
        """Remove the copies, and any that a killed run left."""
        shutil.rmtree(self.folder.parent, ignore_errors=True)
