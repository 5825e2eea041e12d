description: >-
  The organism, for GO and KEGG and to translate gene ids. Human, mouse, rat, pig, cow, chicken, zebrafish, fly, worm, yeast
  and arabidopsis are known by these names and their Latin ones. Any other is given as `{taxon: 9796, kegg: ecb}`.
expects: "a name such as `human`, or an NCBI taxon with its KEGG code, as in `{taxon: 9796, kegg: ecb}`"
anyOf:
  - type: [string, integer, "null"]
    minimum: 1
  - type: object
    additionalProperties: false
    required: [taxon]
    properties:
      taxon: {type: integer, minimum: 1}
      kegg: {type: string, pattern: '^[a-z]{3,5}$'}
default: null
