# Three keywords are ours: `presets` (the values that each preset sets), `expects` (what a key
# takes, in words, for errors and for the docs) and `$ref` as the name of a file in this folder.
$schema: https://json-schema.org/draft/2020-12/schema
description: The config of diffcoexpress.
type: object
additionalProperties: false
required: [datasets]
properties:
  seed:
    description: Seeds every random draw. The same seed gives the same tables, however the work is split into jobs.
    type: integer
    minimum: 0
    default: 1
  datasets:
    description: The expression data, by name.
    type: object
    propertyNames: &name
      pattern: '^[A-Za-z0-9][A-Za-z0-9_.-]{0,99}(?![\s\S])'
      expects: a name of up to 100 letters, digits, `_`, `.` and `-`, since it names a folder
    additionalProperties:
      $ref: dataset.schema.yaml
  comparisons:
    description: The questions to ask of the data, by name.
    type: object
    default: {}
    propertyNames: *name
    additionalProperties:
      $ref: comparison.schema.yaml
  downloads:
    $ref: downloads.schema.yaml
  enrichment:
    $ref: enrichment.schema.yaml
  reproduce:
    $ref: reproduce.schema.yaml
  report:
    $ref: report.schema.yaml
