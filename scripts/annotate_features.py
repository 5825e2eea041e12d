import pandas as pd

from diffcoexpress.matrix import Matrix
from diffcoexpress.tables import write_table
from job import running

with running() as job:
    features = Matrix.load(job.input.matrix).features
    genes = pd.DataFrame({"feature": features, "gene": features, "entrez": ""})
    if path := job.input.annotation:
        table = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
        table = table.set_axis(["feature", "gene", *table.columns[2:]], axis=1).drop_duplicates("feature")
        genes = table.set_index("feature").reindex(index=features, columns=["gene", "entrez"]).reset_index()
    write_table(genes, job.output[0])
