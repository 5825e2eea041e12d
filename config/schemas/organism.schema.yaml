description: The organism, for GO and KEGG.
type: [string, integer, "null"]
default: null
