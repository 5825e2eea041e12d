expects: a path, a URL or a GEO accession, or a mapping with the key `source`
type: [string, object]
minLength: 1
additionalProperties: false
required: [source]
properties:
  source:
    description: A path, a URL or a GEO accession.
    type: string
    minLength: 1
  fallbacks:
    description: Other addresses of the same file, tried in turn.
    type: array
    items: {type: string}
  checksum:
    description: What a download must match, as `sha256:HEX` or `git:BLOB_ID`, or a list where the copies differ.
    type: [string, array]
    items: {type: string}
  name:
    description: The name of the download in `resources/downloads/`.
    type: string
  part:
    description: The worksheet of a workbook, or the layer of an `.h5ad` file.
    type: [string, integer]
  label:
    description: What the sheet's column `label` holds for the samples of this expression file.
    type: [string, integer]
