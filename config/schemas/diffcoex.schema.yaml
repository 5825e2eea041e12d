description: DiffCoEx's settings, or `false` to leave it out. Any key overrides its preset.
type: [object, boolean]
default: {}
additionalProperties: false
presets:
  paper:
    drop_outliers: false
    search_genes: all
    beta: 6
    cut_height: 0.996
    deep_split: 3
    assign: true
    merge_height: 0.2
    refine: false
    resamples: 0
properties:
  preset:
    description: "`auto` chooses its settings from the data. `paper` runs as Tesson and colleagues did."
    enum: [auto, paper]
    default: auto
  correlation:
    $ref: correlation.schema.yaml
  drop_outliers:
    $ref: drop_outliers.schema.yaml
  variant:
    description: "`striking` applies β before the difference is taken, so that only strong correlations count."
    enum: [standard, striking]
    default: standard
  overlap:
    description: Cluster on topological overlap. Without it, change between two modules goes unseen.
    type: boolean
    default: true
  search_genes:
    description: How many features are clustered, those with the largest changes first. With `refine`, the others can still join a module.
    expects: a whole number from 2, `auto` or `all`
    anyOf: [{type: integer, minimum: 2}, {enum: [auto, all]}]
    default: auto
  beta:
    description: The soft threshold β.
    expects: a whole number from 1 to 50, or `auto`
    anyOf: [{type: integer, minimum: 1, maximum: 50}, {const: auto}]
    default: auto
  clustering:
    description: Average linkage with the dynamic hybrid cut or a static cut, or k-medoids.
    enum: [dynamic, static, pam]
    default: dynamic
  cut_height:
    description: The height at which the tree is cut.
    expects: a number above 0 and up to 1, or `auto`
    anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1}, {const: auto}]
    default: auto
  deep_split:
    description: How readily the dynamic cut splits a branch.
    enum: [0, 1, 2, 3, 4]
    default: 2
  assign:
    description: After the dynamic cut, give leftover features to the nearest module (its "PAM stage").
    type: boolean
    default: false
  medoids:
    description: "The number of clusters for `clustering: pam`."
    type: integer
    minimum: 1
    default: 10
  min_size:
    description: The fewest features in a module.
    type: integer
    minimum: 3
    default: 20
  merge_height:
    description: Modules merge when their eigengenes lie within this distance (1 − r). 0 merges none.
    type: number
    minimum: 0
    maximum: 2
    default: 0
  refine:
    description: Settle each module's members by their own change against it, and join modules that change alike.
    type: boolean
    default: true
  permutations:
    description: Permutations for the published test. With 0, its p-values are empty.
    type: integer
    minimum: 0
    default: 1000
  rediscoveries:
    description: Searches on permuted labels, for the calibrated test. With 0, `p_adjusted` and `significant` are empty.
    type: integer
    minimum: 0
    default: 99
  resamples:
    description: Searches on 80% of the samples, for each module's stability. With 0, `stability` is empty.
    type: integer
    minimum: 0
    default: 10
