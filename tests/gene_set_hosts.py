"""Replies in the formats of NCBI Gene, GO and KEGG, made from plain dicts, for `loopback.Mirror`."""

import gzip

GENE_INFO = (
    "#tax_id GeneID Symbol LocusTag Synonyms dbXrefs chromosome map_location description type_of_gene "
    "Symbol_from_nomenclature_authority Full_name_from_nomenclature_authority Nomenclature_status "
    "Other_designations Modification_date Feature_type"
)
GENE2GO = "#tax_id GeneID GO_ID Evidence Qualifier GO_term PubMed Category"


def tsv(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows).encode()


def gene_info(rows):
    """Each row starts `taxon, entrez, symbol` and may go on `locus tag, synonyms, references`."""
    columns = GENE_INFO.split()
    return gzip.compress(tsv([columns, *([*row, *"-" * (len(columns) - len(row))] for row in rows)]), 1)


def gene2go(rows):
    """Each row is `taxon, entrez, term, qualifier`."""
    rows = (
        [taxon, gene, term, "IEA", qualifier, "a term", "-", "Process"]
        for taxon, gene, term, qualifier in rows
    )
    return gzip.compress(tsv([GENE2GO.split(), *rows]), 1)


def obo(terms):
    """`terms` maps an id to its name, its namespace and any further lines."""
    stanzas = (
        "\n".join(["[Term]", f"id: {term}", f"name: {name}", f"namespace: {namespace}", *lines])
        for term, (name, namespace, *lines) in terms.items()
    )
    header = "format-version: 1.2\ndata-version: releases/2024-01-17"
    return "\n\n".join(
        [header, *stanzas, "[Typedef]\nid: part_of\nname: part of\nnamespace: external\n"]
    ).encode()


def host_files(taxon, kegg_code, latin_name, symbols, go_sets, kegg_sets):
    """All that `gene_sets: [go, kegg]` asks for.

    `symbols` maps Entrez ids to symbols, `go_sets` each namespace to {term: (name, ids)}, and
    `kegg_sets` a pathway's five digits to (name, ids).
    """
    terms = {term: (name, branch) for branch, sets in go_sets.items() for term, (name, _) in sets.items()}
    annotations = (
        (taxon, gene, term, "involved_in")
        for sets in go_sets.values()
        for term, (_, genes) in sets.items()
        for gene in genes
    )
    return {
        "go-basic.obo": obo(terms),
        "gene2go.gz": gene2go(annotations),
        f"{latin_name.replace(' ', '_')}.gene_info.gz": gene_info((taxon, *pair) for pair in symbols.items()),
        f"list/pathway/{kegg_code}": tsv(
            (f"{kegg_code}{number}", f"{name} - {latin_name}") for number, (name, _) in kegg_sets.items()
        ),
        f"link/pathway/{kegg_code}": tsv(
            (f"{kegg_code}:{gene}", f"path:{kegg_code}{number}")
            for number, (_, genes) in kegg_sets.items()
            for gene in genes
        ),
        f"conv/ncbi-geneid/{kegg_code}": tsv(
            (f"{kegg_code}:{gene}", f"ncbi-geneid:{gene}") for gene in symbols
        ),
    }
