type: object
additionalProperties: false
required: [dataset, by, conditions]
properties:
  dataset:
    description: The name of one of the data sets.
    type: string
  where:
    description: "Selects samples after normalising, as in `{sex: [female]}`. A sample must match every column."
    type: object
    default: {}
  by:
    description: The column of the sample sheet that holds the conditions.
    type: [string, number]
  conditions:
    description: The values of that column to compare. Changes are stated for the first against the others, so put the reference last.
    expects: a list of two or more different conditions
    type: array
    minItems: 2
    uniqueItems: true
  pair_by:
    description: The column that names each sample's pair or block, such as its patient. Labels are permuted within it.
    type: [string, "null"]
    default: null
  adjust_for:
    description: Columns whose effect is removed before correlating, such as a batch or an age.
    expects: a list of columns, as in `[batch]`
    type: array
    items: {type: string}
    uniqueItems: true
    default: []
  test_sets:
    description: A GMT file of gene sets, named in advance, to test for a change in correlation.
    type: [string, "null"]
    default: null
  diffcoex:
    $ref: diffcoex.schema.yaml
  coxpress:
    $ref: coxpress.schema.yaml
