"""Runs on a cluster, and faults. tests/cluster/run starts the Slurm that they need."""

import os
import shutil
import signal
import subprocess
import time

import pytest
import yaml

from command import call, contents, write_config, write_study
from running import ROOT

RUN = [ROOT / "run", "--cores", "2"]
POLL_OFTEN = ["--seconds-between-status-checks=1"]
SLURM = ["--profile", "slurm", "--slurm-status-command=squeue", "--slurm-init-seconds-before-status-checks=1"]
SAMPLES = "results/datasets/study/samples.tsv"
LAST_TABLE = "results/comparisons/*/overlap.tsv"


def write_example(folder):
    """The example, with fewer draws and figures."""
    shutil.copytree(ROOT / "config/example", folder / "config/example")
    config = yaml.safe_load((ROOT / "config/config.yaml").read_bytes())
    for comparison in config["comparisons"].values():
        comparison["diffcoex"] = {"rediscoveries": 19, "permutations": 100, "resamples": 2}
        comparison["coxpress"] = {"rediscoveries": 19, "bootstraps": 20, "random_groups": 1000}
    write_config(folder, config | {"report": {"drawn_groups": 2, "featured_groups": 1}})


def start(folder, *command):
    with (folder / "printed").open("w") as printed:
        return subprocess.Popen(command, cwd=folder, stdout=printed, stderr=printed, start_new_session=True)


def wait_for(condition, run):
    while not (found := condition()):
        assert run.poll() is None, "the run ended before the fault could strike"
        time.sleep(0.05)
    return found


@pytest.fixture(scope="module")
def resumed(tmp_path_factory):
    """A local run of the example that was killed and resumed, and the dates of what it had finished."""
    folder = tmp_path_factory.mktemp("local")
    write_example(folder)
    command = [*RUN, "--set-scatter", "rediscoveries=4"]
    run = start(folder, *command)

    def parts():
        return sorted(folder.glob("results/comparisons/*/work/*_rediscoveries/*"), key=os.path.getmtime)

    # With two cores, the first of four parts is on record before the last can start.
    first = wait_for(lambda: len(parts()) >= 4 and parts()[0], run)
    os.killpg(run.pid, signal.SIGKILL)
    run.wait()
    date = first.stat().st_mtime_ns
    assert not list(folder.glob(LAST_TABLE))
    assert "--unlock" in call(folder, *command, succeeds=False)
    call(folder, *RUN, "--unlock")
    call(folder, *command)
    return folder, first, date


@pytest.mark.xdist_group("example")
def test_slurm_gives_the_local_tables_though_a_job_is_cancelled(tmp_path, request):
    write_example(tmp_path)
    run = start(tmp_path, *RUN, *SLURM, *POLL_OFTEN, "--set-scatter", "rediscoveries=2")

    def rediscovering():
        jobs = call(tmp_path, "squeue", "--noheader", "--states=RUNNING", "--format=%i %k").splitlines()
        return next((job.split()[0] for job in jobs if "rediscover" in job), None)

    call(tmp_path, "scancel", wait_for(rediscovering, run))
    local, *_ = request.getfixturevalue("resumed")  # meanwhile, since Slurm's run mostly waits
    run.wait(timeout=900)
    printed = (tmp_path / "printed").read_text()
    assert run.returncode == 0, printed
    assert printed.count("Trying to restart job") == 1, printed

    jobs = call(tmp_path, "squeue", "--noheader", "--states=CANCELLED,COMPLETED", "--format=%T %k %m")
    cancelled = next(job.split() for job in jobs.splitlines() if job.startswith("CANCELLED"))
    (retry,) = (job.split() for job in jobs.splitlines() if job.startswith(f"COMPLETED {cancelled[1]} "))
    assert megabytes(retry[2]) > megabytes(cancelled[2])

    tables, local_tables = (contents(folder / "results", "*.tsv") for folder in (tmp_path, local))
    assert len(tables) > 10
    assert tables.keys() == local_tables.keys()
    assert [name for name in tables if tables[name] != local_tables[name]] == []


@pytest.mark.xdist_group("example")
def test_killed_run_resumes_and_keeps_finished_rediscoveries(resumed):
    folder, part, date = resumed
    assert list(folder.glob(LAST_TABLE))
    assert part.stat().st_mtime_ns == date


def megabytes(size):
    return float(size[:-1]) * {"M": 1, "G": 1024}[size[-1]]


def test_users_fault_on_slurm_is_shown_last_and_not_retried(tmp_path):
    write_config(tmp_path, write_study(tmp_path))
    (tmp_path / "matrix.tsv").write_text("")
    printed = call(tmp_path, *RUN, SAMPLES, *SLURM, *POLL_OFTEN, succeeds=False)
    assert printed.splitlines()[-1].startswith("Error: matrix.tsv")
    assert printed.count("has been submitted") == 1


def test_full_disk_leaves_no_partial_table(tmp_path):
    write_example(tmp_path)
    (tmp_path / "results").mkdir()
    call(tmp_path, "mount", "-t", "tmpfs", "-o", "size=10m", "tmpfs", "results")
    table = tmp_path / "results/datasets/golub/expression.tsv.gz"
    command = [*RUN, table.relative_to(tmp_path)]
    call(tmp_path, *command)
    whole = table.read_bytes()
    table.unlink()
    filler = tmp_path / "results/filler"
    filler.write_bytes(bytes(shutil.disk_usage(filler.parent).free - len(whole) // 2))

    assert "No space left on device" in call(tmp_path, *command, succeeds=False)
    assert not table.exists()
    filler.unlink()
    call(tmp_path, *command)
    assert table.read_bytes() == whole


@pytest.mark.parametrize(
    ("profile", "request_", "status_commands"),
    [
        (
            "sge",
            "-pe smp 1 -l h_vmem=",
            {"qstat": "exit 1", "qacct": 'printf "failed  0\\nexit_status  %s\\n" $2'},
        ),
        ("pbs", "-l select=1:ncpus=1:mem=", {"qstat": 'printf " job_state = F\\n Exit_status = %s\\n" $3'}),
    ],
)
def test_generic_profile_submits_and_retries(tmp_path, profile, request_, status_commands):
    # The stand-in loses its first job, runs the next at once, and gives the exit status as the job's id.
    qsub = 'echo "$@" >> submitted; [ $(wc -l < submitted) -gt 1 ] && bash "${@: -1}" >&2; echo $?'
    for name, body in {"qsub": qsub, **status_commands}.items():
        (tmp_path / name).write_text(f"#!/usr/bin/env bash\n{body}\n")
        (tmp_path / name).chmod(0o755)
    write_config(tmp_path, write_study(tmp_path))
    env = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    call(tmp_path, *RUN, SAMPLES, "--profile", profile, *POLL_OFTEN, env=env)
    lost, retried = (tmp_path / "submitted").read_text().splitlines()
    assert request_ in lost
    assert request_ in retried
    assert (tmp_path / SAMPLES).exists()
