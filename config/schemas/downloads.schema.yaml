description: How files are fetched.
type: object
additionalProperties: false
default: {}
properties:
  mirror:
    description: A server to ask in place of every other. `https://host/path` is then fetched from `MIRROR/host/path`.
    expects: an address that starts with `http://` or `https://`
    type: [string, "null"]
    pattern: '^https?://[^/\s]+\S*$'
    default: null
  retries:
    description: How often an address is tried again after a fault that may pass, such as a dropped connection or a 503.
    type: integer
    minimum: 0
    default: 4
  pause:
    description: Seconds before the first retry. Each later pause is twice as long, or as long as the server asks.
    type: number
    minimum: 0
    default: 1
  timeout:
    description: Seconds of silence after which a connection counts as dropped.
    type: number
    exclusiveMinimum: 0
    default: 60
