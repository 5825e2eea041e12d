description: How many coXpress groups get figures. Every DiffCoEx module gets all of its own.
type: object
additionalProperties: false
default: {}
properties:
  drawn_groups:
    description: How many called groups, the best first, get their correlations, profiles and network as SVG. The others have tables only.
    type: integer
    minimum: 0
    default: 100
  featured_groups:
    description: "How many groups of each condition, the best first, also get PNG files and the paper's other figures. `auto` is 3, or 15 of significant groups and, with `preset: paper`, of the first condition's."
    expects: a whole number from 0, or `auto`
    anyOf: [{type: integer, minimum: 0}, {const: auto}]
    default: auto
