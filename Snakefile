"""diffcoexpress: find groups of genes whose correlation changes between conditions."""

import sys

from snakemake.utils import min_version

min_version("9.27")
if sys.version_info < (3, 14):
    sys.exit("Error: diffcoexpress needs a Snakemake that runs on Python 3.14 or newer.")

# `--configfile` replaces the example: Snakemake on its own would merge the two.
if not workflow.overwrite_configfiles:

    configfile: "config/config.yaml"


include: "rules/sources.smk"
include: "rules/common.smk"
include: "rules/supervise.smk"
include: "rules/resources.smk"
include: "rules/download.smk"
include: "rules/prepare.smk"
include: "rules/compare.smk"
include: "rules/diffcoex.smk"
include: "rules/coxpress.smk"
include: "rules/enrich.smk"
include: "rules/report.smk"
include: "rules/reproduce.smk"


rule all:
    default_target: True
    input:
        wanted_files,
    localrule: True
