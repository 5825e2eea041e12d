description: >-
  The collections to test for enrichment: `go` (or one branch: `go_bp`, `go_mf`, `go_cc`), `kegg`, `enrichr:LIBRARY`,
  `msigdb:COLLECTION`, or a GMT file's path or URL. By default GO and KEGG where an organism is given, else none.
expects: a list, as in `[go, kegg, my.gmt]`
type: [array, "null"]
items:
  type: string
  expects: text; write `enrichr:LIBRARY` and `msigdb:COLLECTION` without a space
default: null
