# Reproduces the DiffCoEx and coXpress papers: ./run --configfile config/papers.yaml
# docs/papers.md explains the recipes and the scorecard. A checksum after `#` holds for that copy alone.
seed: 1

datasets:
  # Series GSE5923, as the curated DataSet that DiffCoEx's authors read.
  rat:
    expression:
      source: GDS2901
      fallbacks:
        - https://raw.githubusercontent.com/siddsabata/DiffCoEx/fc1570c0c2ca402de789ade049030c3913b53f9b/data/GDS2901.soft#git:1d98370d5bcf5d41ca24172112eb68cb4e9a517a
    # Arrays 13 to 24 are duplicate controls: they are normalised with the others, and not compared.
    samples:
      group: {Eker: ["#1-12", "#25-48"], wild_type: ["#49-84"]}
    confirm_groups_by: genotype
    values: intensity
    filter: none
    normalise: quantile
    control_probes: keep
    max_genes: all
    organism: rat
    annotation:
      source: https://ftp.ncbi.nlm.nih.gov/geo/platforms/GPLnnn/GPL341/annot/GPL341.annot.gz
      fallbacks:
        - https://raw.githubusercontent.com/aalonsca73/Analisis_de_datos_omicos_PAC2/9400145982f890ed76d91b9466faee214d098773/GPL341.annot.gz#git:fc5bf3353657f8efe48c8fb14ba77f326c448abb

  golub: &golub
    expression:
      source: https://pubs.broadinstitute.org/mpr/projects/Leukemia/data_set_ALL_AML_train.txt
      fallbacks:
        - https://raw.githubusercontent.com/ayushsingh12march/DWDM-Assigment/bdab4727ea574046226a88ac888a2e3d9c0f42a6/data_set_ALL_AML_train.txt#git:04939a45a3e55d4c56b31aa8ae640f9b21837cca
      name: data_set_ALL_AML_train.txt
    samples:
      leukaemia: {ALL: ["#1-27"], AML: [28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38]}
    values: intensity
    filter: positive
    ceiling: 16000
    normalise: standardise
    control_probes: keep
    max_genes: all
    organism: human
    annotation: https://ftp.ncbi.nlm.nih.gov/geo/platforms/GPLnnn/GPL80/annot/GPL80.annot.gz

  # The twins: DiffCoEx always gets quantile-normalised data, as in its paper.
  golub_quantile:
    <<: *golub
    normalise: quantile

  # St Jude's spreadsheets, as the Fred Hutchinson Cancer Center converted them.
  yeoh: &yeoh
    expression:
      - source: https://raw.githubusercontent.com/fredhutchio/r_machine_learning/19ee49a86f5464cb2c66bd50466f6df84d21c107/data/leukemia/csv/bcr.csv
        name: bcr.csv
        label: BCR-ABL
      - source: https://raw.githubusercontent.com/fredhutchio/r_machine_learning/19ee49a86f5464cb2c66bd50466f6df84d21c107/data/leukemia/csv/E2A.csv
        name: E2A.csv
        label: E2A-PBX1
      - source: https://raw.githubusercontent.com/fredhutchio/r_machine_learning/19ee49a86f5464cb2c66bd50466f6df84d21c107/data/leukemia/csv/hyperdip50.csv
        name: hyperdip50.csv
        label: Hyperdiploid
      - source: https://raw.githubusercontent.com/fredhutchio/r_machine_learning/19ee49a86f5464cb2c66bd50466f6df84d21c107/data/leukemia/csv/mll.csv
        name: mll.csv
        label: MLL
      - source: https://raw.githubusercontent.com/fredhutchio/r_machine_learning/19ee49a86f5464cb2c66bd50466f6df84d21c107/data/leukemia/csv/t.csv
        name: t.csv
        label: T-ALL
      - source: https://raw.githubusercontent.com/fredhutchio/r_machine_learning/19ee49a86f5464cb2c66bd50466f6df84d21c107/data/leukemia/csv/tel.csv
        name: tel.csv
        label: TEL-AML1
    values: intensity
    filter: positive
    normalise: standardise
    control_probes: keep
    max_genes: all
    organism: human
    annotation: https://ftp.ncbi.nlm.nih.gov/geo/platforms/GPL8nnn/GPL8300/annot/GPL8300.annot.gz

  # The paper does not say whether it took logs. `values: log` takes none, and warns that they look unlogged.
  yeoh_unlogged:
    <<: *yeoh
    values: log
    normalise: none

  yeoh_quantile:
    <<: *yeoh
    normalise: quantile

comparisons:
  rat:
    dataset: rat
    by: group
    conditions: [Eker, wild_type]
    # A search of all 15,922 probe sets is slow, and 19 rediscoveries are the fewest that can reach p = 0.05.
    diffcoex: {preset: paper, rediscoveries: 19}
    coxpress: {rediscoveries: 19, bootstraps: 100}

  golub:
    dataset: golub
    by: leukaemia
    conditions: [ALL, AML]
    diffcoex: false
    coxpress: {preset: paper}

  golub_quantile:
    dataset: golub_quantile
    by: leukaemia
    conditions: [ALL, AML]
    coxpress: {preset: paper}

  yeoh:
    dataset: yeoh
    by: label
    conditions: [BCR-ABL, T-ALL]
    diffcoex: false
    coxpress: {preset: paper, cut_height: 0.5, min_size: 10}

  yeoh_unlogged:
    dataset: yeoh_unlogged
    by: label
    conditions: [BCR-ABL, T-ALL]
    diffcoex: false
    coxpress: {preset: paper, cut_height: 0.5, min_size: 10}

  yeoh_quantile:
    dataset: yeoh_quantile
    by: label
    conditions: [BCR-ABL, T-ALL]
    coxpress: {preset: paper, cut_height: 0.5, min_size: 10}

reproduce:
  rat: [rat]
  golub: [golub]
  yeoh: [yeoh, yeoh_unlogged]
