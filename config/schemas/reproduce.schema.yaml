description: >-
  Scores a run against the two papers, as `config/papers.yaml` does. With this section, a download that fails costs only
  what needs it, and the run ends with the reason.
type: [object, "null"]
additionalProperties: false
default: null
properties:
  rat: &comparisons
    description: The comparisons to score against the DiffCoEx paper's rat study.
    expects: a list of comparisons
    type: array
    items: {type: string}
    uniqueItems: true
    default: []
  golub:
    <<: *comparisons
    description: The comparisons to score against the coXpress paper's Golub study.
  yeoh:
    <<: *comparisons
    description: The comparisons to score against the coXpress paper's Yeoh study.
  simulations:
    description: How many data sets the simulation study draws.
    type: integer
    minimum: 1
    default: 10
