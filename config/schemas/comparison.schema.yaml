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
  drop_floored:
    description: "Leave out features that sit at their lowest value in over half of a condition's samples. `auto` does so unless a method has `preset: paper`. Features that are constant in a condition always go."
    enum: [auto, true, false]
    default: auto
  test_sets:
    description: Gene sets, named in advance, to test for a change in correlation.
    type: [object, "null"]
    default: null
    expects: "a section such as `{gmt: my_sets.gmt}`"
    additionalProperties: false
    required: [gmt]
    properties:
      gmt:
        description: The GMT file, as a path or a URL.
        type: string
      correlation:
        $ref: correlation.schema.yaml
      drop_outliers:
        $ref: drop_outliers.schema.yaml
      permutations:
        description: The most permutations for a set. One that is clearly unchanged stops sooner.
        type: integer
        minimum: 1
        default: 10000
  diffcoex:
    $ref: diffcoex.schema.yaml
  coxpress:
    $ref: coxpress.schema.yaml
