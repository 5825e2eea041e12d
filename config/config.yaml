# The bundled example: 38 acute leukaemias (Golub et al. 1999). config/README.md describes the keys.
seed: 1

datasets:
  golub:
    expression: config/example/golub.tsv.gz
    samples: config/example/golub.samples.tsv
    annotation: config/example/golub.genes.tsv
    gene_sets: [config/example/go_bp.gmt.gz]

comparisons:
  all_vs_aml:
    dataset: golub
    by: leukaemia
    conditions: [ALL, AML]
