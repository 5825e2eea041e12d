type: object
additionalProperties: false
required: [expression]
properties:
  expression:
    $ref: source.schema.yaml
    description: The expression table, as a path, a URL or a GEO accession. The files of a list, or of a pattern such as `counts/*.txt`, are joined by feature.
    expects: a path, a URL, a GEO accession or a mapping with the key `source`, or a list of those
    type: [string, object, array]
    minItems: 1
    items:
      $ref: source.schema.yaml
  samples:
    description: >-
      The sample sheet, with a column `sample`. It selects the samples and sets their order. Optional where the source describes its samples.
      Groups can also be listed in place, as `{tissue: {tumour: [s1, s2], normal: ["#3-8"]}}`, where `#` counts the source's samples.
    expects: a path, a URL, a mapping with the key `source`, or lists of samples by column and group
    default: null
    if: {type: [string, object], required: [source], properties: {source: {type: string}}}
    then:
      $ref: source.schema.yaml
    else:
      expects: a path, a URL, a mapping with the key `source`, or lists of samples by column and group
      type: [object, "null"]
      propertyNames: {not: {const: sample}, expects: 'another name, since `sample` holds the samples'}
      additionalProperties:
        expects: a mapping from each group to a list of its samples
        type: object
        additionalProperties:
          expects: a list of samples
          type: array
          items: {type: [string, integer]}
  confirm_groups_by:
    description: A word such as `genotype`. The run stops unless the source's own column with that word in its name tells apart the groups that `samples` lists. If no column has the word, any other of the source's may do so.
    type: [string, "null"]
    default: null
  platform:
    description: Which platform to read, of a GEO series that has several.
    expects: a GEO platform such as `GPL96`
    type: [string, "null"]
    pattern: '^GPL[0-9]+$'
    default: null
  values:
    description: What the numbers are. `tpm` also stands for FPKM and CPM. With `auto` the data decide, or the run stops and asks.
    enum: [auto, log, intensity, tpm, counts]
    default: auto
  normalise:
    description: How samples are made comparable. `auto` is TMM for counts and quantile normalisation otherwise. `standardise` gives each sample mean 0 and standard deviation 1.
    enum: [auto, quantile, standardise, none]
    default: auto
  filter:
    description: Which weak features to drop. `auto` applies the floor and the filter of the kind of values; `positive` keeps the features that are above zero in every sample.
    enum: [auto, positive, none]
    default: auto
  floor:
    description: Lower values are raised to this, before any log.
    type: [number, "null"]
    default: null
  ceiling:
    description: Higher values are lowered to this, before any log.
    type: [number, "null"]
    default: null
  control_probes:
    description: "What to do with control probes and spike-ins. `auto` drops them, unless `values: log`, `normalise: none` and `max_genes: all` ask for the matrix as it is."
    enum: [auto, keep, drop]
    default: auto
  exclude_samples:
    description: Samples to drop before normalising.
    expects: a list of samples, such as `[s17]`
    type: array
    items: {type: [string, integer], expects: a sample's name in quotes}
    default: []
  max_genes:
    description: How many of the most variable features to keep, chosen without looking at any label. At most 60,000 can be analysed.
    expects: a whole number from 2, or `all`
    anyOf: [{type: integer, minimum: 2}, {const: all}]
    default: 5000
  organism:
    $ref: organism.schema.yaml
  annotation:
    $ref: source.schema.yaml
    description: A GEO platform such as `GPL571`, or a table with the columns `feature` and `gene`. Without one, a GEO source is annotated from its own platform, and other features are genes.
    type: [string, object, "null"]
    default: null
  gene_sets:
    $ref: gene_sets.schema.yaml
