# Sites differ: check the parallel environment (smp), and that h_vmem counts for each slot.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  mkdir -p logs/cluster && qsub -terse -V -cwd -S /bin/bash -j y -o logs/cluster -N {rule}
  -pe smp {threads} -l h_vmem=$(({resources.mem_mb} / {threads} + 1))M,h_rt=$(({resources.runtime} * 60))
cluster-generic-status-cmd: status
cluster-generic-cancel-cmd: qdel
jobs: 100
cores: 16 # the most that one job gets
local-cores: 2
retries: 2 # each with more memory and time
latency-wait: 60
rerun-incomplete: true
scheduler: greedy
