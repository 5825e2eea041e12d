"""The `diffcoexpress` command."""

import gc
import sys
from argparse import ArgumentParser
from pathlib import Path

from diffcoexpress import __version__
from diffcoexpress.errors import InputError
from diffcoexpress.paths import DEFAULT_CONFIG


def main() -> None:
    try:
        # Each command imports its own: under ./run they have different packages.
        if sys.argv[1:2] == ["run"]:
            gc.disable()  # Snakemake's imports make many objects and no garbage
            from diffcoexpress.cli.launch import launch

            gc.freeze()
            gc.enable()
            sys.exit(0 if launch(sys.argv[2:]) else 1)
        options = _parser().parse_args()
        from diffcoexpress.cli.init import init

        init(options)
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt, EOFError:
        sys.exit("\nInterrupted.")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="diffcoexpress", description="Find groups of genes whose correlation changes between conditions."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    init = commands.add_parser(
        "init",
        help="write config/config.yaml for your data",
        description="Write config/config.yaml. At a terminal, it asks for what the options leave open.",
    )
    commands.add_parser("run", help="run the workflow on that config; takes Snakemake's options")
    for command in (parser, init):
        command.add_argument("--version", action="version", version=f"diffcoexpress {__version__}")
    source = init.add_mutually_exclusive_group(required=True)
    source.add_argument("expression", nargs="?", help="an expression table, its URL, or a GEO accession")
    source.add_argument("--example", action="store_true", help="write the bundled example and its data")
    init.add_argument("samples", nargs="?", help="the sample sheet; not needed for GEO's data")
    init.add_argument("--by", metavar="COLUMN", help="the sample column that holds the conditions")
    init.add_argument(
        "--conditions",
        nargs="+",
        metavar="VALUE",
        help="the values to compare, the reference last (default: all)",
    )
    init.add_argument(
        "--pair-by", metavar="COLUMN", help="the column that pairs samples, such as the patient"
    )
    init.add_argument("--organism", help="such as human or yeast; brings GO and KEGG enrichment")
    init.add_argument("--platform", metavar="GPL", help="which platform of a GEO series to use")
    init.add_argument("--name", help="the data set's name (default: from its file)")
    init.add_argument("--mirror", metavar="URL", help="download through this mirror alone")
    init.add_argument(
        "--configfile", metavar="FILE", type=Path, default=DEFAULT_CONFIG, help="write this file"
    )
    return parser
