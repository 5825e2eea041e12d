import pandas as pd

from diffcoexpress.matrix import Matrix
from diffcoexpress.tables import write_table
from job import running

with running() as job:
    matrix = Matrix.load(job.input[0])
    table = pd.DataFrame(matrix.values, pd.Index(matrix.features, name="feature"), matrix.samples)
    write_table(table.reset_index(), job.output[0])
