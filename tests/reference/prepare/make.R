# Makes the simulated inputs in this folder, and what preprocessCore, edgeR and limma give for them.
# Run it here: Rscript make.R
set.seed(1)
save <- function(x, name) {
  write.table(data.frame(feature = rownames(x), signif(x, 10)), paste0(name, ".tsv"),
              sep = "\t", quote = FALSE, row.names = FALSE)
}
named <- function(x) `dimnames<-`(x, list(paste0("g", seq_len(nrow(x))), paste0("s", seq_len(ncol(x)))))

# One decimal gives many ties.
tied <- named(round(matrix(rnorm(80 * 6, 8, 1), 80) + rep(runif(6), each = 80), 1))
gaps <- tied
gaps[cbind(sample(80, 15), sample(6, 15, replace = TRUE))] <- NA
save(tied, "tied")
save(gaps, "gaps")
# Debian's threaded normalize.quantiles stops in pthread_create. With no array removed or weighted,
# the robust form is the same method, but it takes no missing values: limma covers those.
normalised <- preprocessCore::normalize.quantiles.robust(tied, remove.extreme = "none", n.remove = 0)
stopifnot(all.equal(normalised, limma::normalizeQuantiles(tied), check.attributes = FALSE))
save(named(normalised), "tied.quantile")
save(limma::normalizeQuantiles(gaps), "gaps.quantile")

# Depth spans a factor of ten, and a tenth of the genes dominate half of the libraries.
means <- outer(exp(rnorm(300, 5.5, 2)), 10^seq(-1, 0, length.out = 8))
means[1:30, c(TRUE, FALSE)] <- 8 * means[1:30, c(TRUE, FALSE)]
counts <- named(matrix(rnbinom(length(means), mu = means, size = 8), nrow(means)))
save(counts, "counts")
share_with <- function(reads) rowMeans(sweep(counts, 2, reads * colSums(counts) / min(colSums(counts)), ">="))
kept <- share_with(10) >= 0.2 & share_with(1) >= 0.8
normalised <- edgeR::calcNormFactors(edgeR::DGEList(counts[kept, ]))
save(limma::voom(normalised)$E, "counts.voom")

versions <- sapply(c("preprocessCore", "edgeR", "limma"), function(name) format(packageVersion(name)))
writeLines(paste(names(versions), versions), "versions.txt")
