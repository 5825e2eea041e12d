#!/usr/bin/env Rscript
# The settings that the baselines do not reach, on the first 400 genes. make.sh calls this.
suppressMessages(library(WGCNA))
args <- commandArgs(TRUE)
x <- t(as.matrix(read.delim(args[1], row.names = 1, check.names = FALSE, nrows = 400)))
samples <- read.delim(args[2], colClasses = "character")
parts <- lapply(unique(samples$condition), function(k) x[samples$sample[samples$condition == k], ])

dissimilarity <- function(correlate, beta) {
  r <- lapply(parts, correlate)
  change <- (abs(sign(r[[1]]) * r[[1]]^2 - sign(r[[2]]) * r[[2]]^2) / 2)^(beta / 2)
  diag(change) <- 0
  TOMdist(change, verbose = 0)
}
hybrid <- function(d, ...) as.integer(cutreeDynamic(hclust(as.dist(d), "average"), distM = d, pamRespectsDendro = FALSE, verbose = 0, ...))
pearson <- dissimilarity(stats::cor, 3)
labels <- list()
for (split in 0:4) for (assign in c(FALSE, TRUE))
  labels[[sprintf("split_%d_assign_%d", split, assign)]] <- hybrid(pearson, deepSplit = split, pamStage = assign, minClusterSize = 11)
labels$bicor <- hybrid(dissimilarity(bicor, 4), deepSplit = 2, pamStage = FALSE, minClusterSize = 11)
labels$static <- cutree(hclust(as.dist(pearson), "average"), h = 0.93)
labels$pam <- cluster::pam(as.dist(pearson), 5, cluster.only = TRUE)
write.table(as.data.frame(labels), "variants.tsv", sep = "\t", quote = FALSE, row.names = FALSE)
writeLines(c(R.version.string, sapply(c("WGCNA", "dynamicTreeCut", "cluster"), function(p) paste(p, packageVersion(p)))), "versions.txt")
