"""Start Snakemake on this workflow, for both `./run` and `diffcoexpress run`."""

import os
import shlex
import shutil
import sys
from argparse import Namespace
from pathlib import Path

import yaml
from snakemake.cli import args_to_api, parse_args
from snakemake.exceptions import print_exception
from snakemake.utils import available_cpu_count

from diffcoexpress.cli.terminal import BRIEF
from diffcoexpress.errors import InputError
from diffcoexpress.paths import DEFAULT_CONFIG, WORKFLOW_ROOT

# The default scheduler starts a solver for each round, which takes longer than many of our jobs.
OPTIONS = [f"--snakefile={WORKFLOW_ROOT / 'Snakefile'}", "--rerun-incomplete", "--scheduler=greedy"]


def launch(arguments: list[str]) -> bool:
    """Run with Snakemake's options `arguments`, and tell whether all went well."""
    try:
        parser, args = parse_args([*OPTIONS, *_with_bundled_profiles(arguments)])
        _separate_targets(args)
        _check_config_files(args)
        if not args.directory and shutil.disk_usage(".").free == 0:  # Snakemake would fail on its own log
            raise InputError(f"The disk that holds {Path.cwd()} is full.")
        if args.cores is None and args.jobs is None:
            args.cores = available_cpu_count()
        if args.executor in (None, "local"):
            args.max_jobs_per_timespan = None  # its timer would hold up the exit for a second
        if not (args.dryrun or args.verbose or args.printshellcmds or args.quiet is not None):
            os.environ[BRIEF] = "1"
        sys.executable = shlex.quote(sys.executable)  # Snakemake puts it in commands as it is
        return args_to_api(args, parser)
    except InputError:
        raise
    except Exception as error:
        print_exception(error)
        return False


def _with_bundled_profiles(arguments: list[str]) -> list[str]:
    """Let `--profile slurm` and `--profile profiles/slurm` mean ours, unless the user has such a folder."""
    words = [word for a in arguments for word in (a.split("=", 1) if a.startswith("--profile=") else [a])]
    for place, name in enumerate(words[1:], 1):
        bundled = WORKFLOW_ROOT / "profiles" / name.removeprefix("profiles/")
        if words[place - 1] == "--profile" and bundled.is_dir() and not Path(name).exists():
            words[place] = str(bundled)
    return words


def _separate_targets(args: Namespace) -> None:
    """Snakemake reads targets after `--configfile FILE` or `--config KEY=VALUE` as more of those."""
    swallowed = [
        file for file in (args.configfile or [])[1:] if file.suffix not in (".yaml", ".yml", ".json")
    ]
    args.configfile = [file for file in args.configfile or [] if file not in swallowed]
    swallowed += [entry for entry in args.config or [] if "=" not in entry]
    args.config = [entry for entry in args.config or [] if "=" in entry]
    args.targets = [*args.targets, *map(str, swallowed)]


def _check_config_files(args: Namespace) -> None:
    """Snakemake's own messages name neither the line nor the way out."""
    for file in args.configfile or [Path(args.directory or "", DEFAULT_CONFIG)]:
        if not file.is_file():
            raise InputError(
                f"There is no config file {file}. The command `init` writes one for your data, "
                "and `init --example` one for the example."
            )
        try:
            with file.open("rb") as stream:
                yaml.compose(stream)
        except yaml.YAMLError as error:
            raise InputError(f"{file} is not valid YAML in UTF-8: {error}") from None
