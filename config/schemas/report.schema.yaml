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
    description: How many groups of the first condition also get PNG files and the paper's other figures. Other conditions get a quarter as many, and significant groups come first.
    type: integer
    minimum: 0
    default: 12
