"""The command line, and all that knows of Snakemake."""
