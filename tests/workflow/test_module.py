import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from command import call, without_library_path, write_config, write_study
from running import ROOT

MODULES = "results/comparisons/ab/diffcoex/modules.tsv"


def run_study(project, *targets):
    write_config(project, write_study(project))
    call(project, sys.executable, "-m", "snakemake", *targets, "--cores", "2", env=without_library_path())
    assert len((project / MODULES).read_text().splitlines()) == 61


def test_local_module_with_renamed_rules(tmp_path):
    (tmp_path / "Snakefile").write_text(
        'configfile: "config/config.yaml"\n'
        f'module d:\n    snakefile: "{ROOT}/Snakefile"\n    config: config\n'
        "use rule * from d as d_*\n"
    )
    run_study(tmp_path, MODULES)


@pytest.fixture
def address():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=ROOT)) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.skipif(
    not (shutil.which("snakedeploy") and shutil.which("git")), reason="needs snakedeploy and git"
)
def test_snakedeploy_and_a_remote_module(tmp_path, address):
    repository, project = tmp_path / "github/someone/diffcoexpress", tmp_path / "project"
    for name in ("config", "profiles"):
        shutil.copytree(ROOT / name, repository / name)
    shutil.copy(ROOT / "Snakefile", repository)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "All"], ["tag", "v1"]):
        subprocess.run(["git", *step], cwd=repository, check=True)
    call(tmp_path, "snakedeploy", "deploy-workflow", repository.as_uri(), project, "--tag", "v1")
    assert (project / "config/example/golub.tsv.gz").exists()

    # Our own server stands in for GitHub.
    snakefile, github = (
        project / "workflow/Snakefile",
        'github("someone/diffcoexpress", path="Snakefile", tag="v1")',
    )
    assert github in snakefile.read_text()
    snakefile.write_text(snakefile.read_text().replace(github, f'"{address}/Snakefile"'))
    run_study(project)  # every target, since each script must find its code and its files
