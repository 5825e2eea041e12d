"""The download rules, under a small workflow that copies what they fetch."""

import os
import signal
import subprocess
import sys
import time

import pytest

from loopback import Mirror, Reply
from running import ROOT, run_workflow

SNAKEFILE = f"""
include: {str(ROOT / "Snakefile")!r}

FILE = local_file("https://example.org/a.tsv", name="a.tsv")

rule copy:
    input: FILE
    output: "copy"
    shell: "cp {{input}} {{output}}"

checkpoint arrival:
    input: tried([FILE, "a/local/file"])
    output: "reason"
    shell: "cp {{input}} {{output}}"

rule outcome:
    input: lambda _: "reason" if os.path.getsize(checkpoints.arrival.get().output[0]) else FILE
    output: "outcome"
    shell: "cp {{input}} {{output}}"
"""
DATA = b"fetched\n" * 50_000


@pytest.fixture
def mirror():
    with Mirror() as server:
        yield server


@pytest.fixture
def run(tmp_path, mirror):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    (tmp_path / "resources/downloads").mkdir(parents=True)

    def run(*arguments, succeeds=True, **settings):
        config = {"datasets": {}, "downloads": mirror.settings | settings}
        return run_workflow(tmp_path, config, *arguments, succeeds=succeeds, root=tmp_path)

    return run


def test_a_users_file_is_checked_used_and_never_touched(tmp_path, mirror, run):
    mirror.files["a.tsv"] = DATA
    file = tmp_path / "resources/downloads/a.tsv"
    file.write_text("first")
    run("copy")
    assert (tmp_path / "copy").read_text() == "first"

    # Even a replacement that is older than the results is checked.
    file.write_text("<html>")
    os.utime(file, (1e9, 1e9))
    assert "is a web page" in run("copy", succeeds=False)
    assert file.read_text() == "<html>"

    file.write_text("second")
    before = file.stat().st_mtime_ns
    run("copy", "--forceall")
    assert (tmp_path / "copy").read_text() == "second"
    run("copy", "--delete-all-output")
    assert (file.read_text(), file.stat().st_mtime_ns) == ("second", before)
    assert not mirror.requests


def test_a_kill_leaves_no_file_and_only_a_deletion_fetches_again(tmp_path, mirror, run):
    mirror.files["a.tsv"] = [Reply(DATA, cut_at=200_000, hang=True), DATA, b"newer"]
    file, partial = (tmp_path / "resources/downloads" / name for name in ("a.tsv", "partial/a.tsv"))
    (tmp_path / "config.yaml").write_text(f"datasets: {{}}\ndownloads: {mirror.settings}")
    command = [sys.executable, "-m", "snakemake", "--configfile", "config.yaml", "--nolock", "-c1", "copy"]
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True) as process:
        while process.poll() is None and not (partial.exists() and partial.stat().st_size):
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGKILL)
    assert not file.exists()

    assert "a.tsv: 100%" in run("copy")
    assert (tmp_path / "copy").read_bytes() == DATA
    assert "Nothing to be done" in run("copy", retries=9)
    file.unlink()
    assert "differs from the copy of" in run("copy")
    assert (tmp_path / "copy").read_bytes() == b"newer"


def test_a_tried_download_fails_nothing_and_is_tried_again_next_time(tmp_path, mirror, run):
    run("outcome")
    assert "answered 404" in (tmp_path / "outcome").read_text()
    assert len(mirror.requests) == 1
    mirror.files["a.tsv"] = DATA
    run("outcome")
    assert (tmp_path / "outcome").read_bytes() == DATA
    assert "Nothing to be done" in run("outcome")
    assert len(mirror.requests) == 2
