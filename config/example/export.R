# Writes the example's files. Run it in this folder: Rscript export.R
# Needs Debian's r-bioc-multtest, r-bioc-org.hs.eg.db and r-bioc-go.db.
suppressMessages({
  library(org.Hs.eg.db)
  library(GO.db)
})
data(golub, package = "multtest")

write_tsv <- function(table, file) write.table(table, file, sep = "\t", quote = FALSE, row.names = FALSE, na = "")

features <- golub.gnames[, 3]
colnames(golub) <- sprintf("S%02d", seq_len(ncol(golub)))
write_tsv(data.frame(feature = features, golub), gzfile("golub.tsv.gz"))
write_tsv(data.frame(sample = colnames(golub), leukaemia = c("ALL", "AML")[golub.cl + 1]), "golub.samples.tsv")

# A probe set's name starts with a GenBank accession. One that names several genes gets none.
genes_of <- mget(sub("_.*", "", features), org.Hs.egACCNUM2EG, ifnotfound = NA)
entrez <- unname(vapply(genes_of, function(ids) if (length(ids) == 1) as.character(ids) else NA_character_, ""))
symbols <- with(toTable(org.Hs.egSYMBOL), setNames(symbol, gene_id))
write_tsv(data.frame(feature = features, gene = unname(symbols[entrez]), entrez = entrez), "golub.genes.tsv")

# GO2ALLEGS holds each term's own genes and those of the terms below it.
links <- toTable(subset(org.Hs.egGO2ALLEGS, Lkeys = unique(na.omit(entrez))))
links <- links[links$Ontology == "BP", ]
sets <- lapply(split(symbols[links$gene_id], links$go_id), function(genes) sort(unique(genes), method = "radix"))
sets <- sets[lengths(sets) >= 5]
facts <- with(metadata(org.Hs.eg.db), setNames(value, name))
version <- sprintf(
  "# version: GO %s, NCBI Gene %s (org.Hs.eg.db %s)",
  facts[["GOSOURCEDATE"]], facts[["GOEGSOURCEDATE"]], packageVersion("org.Hs.eg.db")
)
lines <- paste(names(sets), Term(names(sets)), vapply(sets, paste, "", collapse = "\t"), sep = "\t")
file <- gzfile("go_bp.gmt.gz", "w")
writeLines(c(version, lines), file)
close(file)
