type: object
additionalProperties: false
default: {}
properties: {}
