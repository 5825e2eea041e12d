description: A sample sheet, as the cells of each column. Any column can define conditions, pairs or batches.
type: object
required: [sample]
properties:
  sample:
    description: The names that the expression table gives its samples.
    type: array
    minItems: 1
    uniqueItems: true
    items: {type: string, minLength: 1}
