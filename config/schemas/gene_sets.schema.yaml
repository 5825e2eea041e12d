description: The collections to test for enrichment. By default GO and KEGG where an organism is given, else none.
type: [array, "null"]
items: {type: string}
default: null
