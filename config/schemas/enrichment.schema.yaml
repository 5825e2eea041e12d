description: How gene sets are tested. Sizes count a term's analysed genes.
type: object
additionalProperties: false
default: {}
properties:
  min_size:
    description: The smallest term that is tested in modules.
    type: integer
    minimum: 1
    default: 5
  max_size:
    description: The largest term that is tested in modules.
    expects: a whole number from 1, or `all`
    anyOf: [{type: integer, minimum: 1}, {const: all}]
    default: all
  gsea:
    description: Whether to run the exploratory GSEA on each gene's change in connectivity.
    type: boolean
    default: true
  gsea_min_size:
    description: The smallest term that GSEA tests.
    type: integer
    minimum: 2
    default: 15
  gsea_max_size:
    description: The largest term that GSEA tests.
    type: integer
    minimum: 2
    default: 500
