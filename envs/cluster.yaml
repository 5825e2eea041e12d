# Written by pin.py from pyproject.toml. Do not edit.
channels:
- conda-forge
dependencies:
- python==3.14.8
- pip==26.2.1
- pip:
  - argparse-dataclass==2.0.0
  - configargparse==1.10.2
  - numpy==2.5.5
  - packaging==25.0
  - pandas==3.1.2
  - python-dateutil==4.0.0
  - pyyaml==6.0.5
  - snakemake-executor-plugin-cluster-generic==1.0.9
  - snakemake-executor-plugin-slurm-jobstep==0.6.1
  - snakemake-executor-plugin-slurm==2.8.0
  - snakemake-interface-common==1.23.0
  - snakemake-interface-executor-plugins==9.4.0
  - throttler==1.2.3
  - tzdata==2026.6
