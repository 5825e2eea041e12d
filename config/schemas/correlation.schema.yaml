description: The correlation coefficient; `bicor` is the biweight midcorrelation.
enum: [spearman, pearson, bicor]
default: spearman
