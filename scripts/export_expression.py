from diffcoexpress.matrix import Matrix
from diffcoexpress.prepare.export import write_expression
from job import running

with running() as job:
    write_expression(Matrix.load(job.input[0]), job.output[0])
