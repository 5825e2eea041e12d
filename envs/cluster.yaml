# Written by pin.py from pyproject.toml. Do not edit.
channels:
- conda-forge
dependencies:
- python==3.12.15
- pip==26.2.1
- pip:
  - numpy==2.4.6
  - pandas==3.0.6
  - python-dateutil==2.9.0.post0
  - six==1.17.0
  - snakemake-executor-plugin-cluster-generic==1.0.9
  - snakemake-executor-plugin-slurm-jobstep==0.6.1
  - snakemake-executor-plugin-slurm==2.8.0
