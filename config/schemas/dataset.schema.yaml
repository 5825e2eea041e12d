type: object
additionalProperties: false
required: [expression]
properties:
  expression:
    description: The expression table, as a path, a URL or a GEO accession.
    type: string
  samples:
    description: The sample sheet, with a column `sample`. Optional where the source describes its samples.
    type: [string, "null"]
    default: null
  values:
    description: What the numbers are.
    enum: [auto, log, intensity, counts]
    default: auto
  normalise:
    description: How samples are made comparable.
    enum: [auto, quantile, none]
    default: auto
  exclude_samples:
    description: Samples to drop before normalising.
    type: array
    default: []
  max_genes:
    description: How many of the most variable features to keep, chosen without looking at any label.
    expects: a whole number from 2, or `all`
    anyOf: [{type: integer, minimum: 2}, {const: all}]
    default: 5000
  organism:
    $ref: organism.schema.yaml
  annotation:
    description: A GEO platform such as `GPL571`, or a table with the columns `feature` and `gene`. Without one, features are genes.
    type: [string, "null"]
    default: null
  gene_sets:
    $ref: gene_sets.schema.yaml
