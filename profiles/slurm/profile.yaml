executor: slurm
jobs: 100
cores: 16 # the most that one job gets
local-cores: 2
retries: 2 # each with more memory and time
latency-wait: 60
rerun-incomplete: true
scheduler: greedy
slurm-init-seconds-before-status-checks: 10
# default-resources:
#   slurm_account: my_account
#   slurm_partition: my_partition
