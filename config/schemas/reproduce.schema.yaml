type: [object, "null"]
additionalProperties: false
default: null
properties: {}
