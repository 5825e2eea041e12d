description: coXpress's settings, or `false` to leave it out. Any key overrides its preset.
type: [object, boolean]
default: {}
additionalProperties: false
presets:
  paper:
    correlation: pearson
    drop_outliers: false
    cut_height: 0.4
properties:
  preset:
    description: "`auto` resists outliers and finds looser groups. `paper` runs as Watson did."
    enum: [auto, paper]
    default: auto
  correlation:
    $ref: correlation.schema.yaml
  drop_outliers:
    $ref: drop_outliers.schema.yaml
  absolute:
    description: Use |r| throughout, so that anti-correlated features share a group.
    type: boolean
    default: false
  linkage:
    description: The linkage of the tree.
    enum: [average, complete, single, weighted]
    default: average
  cut_height:
    description: The distance (1 − r) at which the tree is cut.
    type: number
    exclusiveMinimum: 0
    maximum: 2
    default: 0.5
  min_size:
    description: The fewest features in a group that is `called_published`.
    type: integer
    minimum: 3
    default: 7
  random_groups:
    description: Random groups of each size, for the probability of randomness.
    type: integer
    minimum: 1
    default: 10000
  bootstraps:
    description: Draws of 75% of each condition's samples. With 0, `robustness` is empty.
    type: integer
    minimum: 0
    default: 1000
  rediscoveries:
    description: Searches on permuted labels, for the calibrated test. With 0, `p_adjusted` and `significant` are empty.
    type: integer
    minimum: 0
    default: 99
