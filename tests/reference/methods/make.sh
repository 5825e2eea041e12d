#!/usr/bin/env bash
# Regenerate the expected files here from the bundled example, with the R baselines.
# Needs Debian's r-cran-wgcna, r-cran-fastcluster and r-cran-cluster.
set -euo pipefail
cd "$(dirname "$0")"
root=../../..
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
gzip -dc $root/config/example/golub.tsv.gz | sed -n 1,1201p >"$scratch/matrix.tsv"
sed '1s/leukaemia/condition/' $root/config/example/golub.samples.tsv >"$scratch/samples.tsv"
inputs=("$scratch/matrix.tsv" "$scratch/samples.tsv")
Rscript $root/benchmarks/reference/diffcoex.R "${inputs[@]}" diffcoex 1000
Rscript $root/benchmarks/reference/coxpress.R "${inputs[@]}" coxpress 2000
Rscript variants.R "${inputs[@]}"
