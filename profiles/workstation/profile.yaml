# One machine: all of its cores, and no more than its memory.
# ./run and `diffcoexpress run` do the same without a profile.
cores: all
rerun-incomplete: true
scheduler: greedy
