# For PBS Professional and OpenPBS, with job history on.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  mkdir -p logs/cluster && qsub -V -S /bin/bash -j oe -o logs/cluster/ -N {rule}
  -l select=1:ncpus={threads}:mem={resources.mem_mb}mb -l walltime=$(({resources.runtime} * 60))
cluster-generic-status-cmd: status
cluster-generic-cancel-cmd: qdel
jobs: 100
cores: 16 # the most that one job gets
local-cores: 2
retries: 2 # each with more memory and time
latency-wait: 60
rerun-incomplete: true
scheduler: greedy
