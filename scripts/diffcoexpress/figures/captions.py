"""Each kind of figure's name and caption, for our report and for Snakemake's."""

SAMPLED = "Of a large set, 50 features are drawn, evenly spaced through its list."
SCALED = "Each line is a feature, scaled to mean 0 and standard deviation 1 within each condition."

CAPTIONS = {
    "heatmap": (
        "Correlation heat map",
        "Correlations among the modules' features, in one condition above the diagonal and in another below "
        "it. Boxes mark the modules, and a star a significant one. The brown columns give each module's "
        "mean expression in both conditions. About 400 features are drawn, in proportion to each module's "
        "size and at least five of each. After Tesson and colleagues' figure 2A.",
    ),
    "map": (
        "Which modules changed against which",
        "The change in correlation within each module (on the diagonal) and between each two. A dot marks a "
        "significant test, and a star a significant module. Of several pairs of conditions, the one with "
        "the largest change counts.",
    ),
    "permutations": (
        "The published permutation test",
        "How many permutations, with the modules held fixed, reach the observed dispersion: dark cells have "
        "small published p-values. A star marks a module that passes the calibrated test. After Tesson and "
        "colleagues' additional file 2.",
    ),
    "correlations": (
        "Correlations in each condition",
        f"The same features in the same order in each panel. {SAMPLED} Those that run against their module "
        "come last. After Watson's figure 4.",
    ),
    "profiles": (
        "Expression profiles",
        f"{SCALED} Those that run against their module are flipped. {SAMPLED} After Watson's figures 3 and "
        "5.",
    ),
    "term": (
        "Profiles of the most enriched term",
        f"The module's features that belong to its most enriched term. {SCALED} Those that run against their "
        "module are flipped. After Tesson and colleagues' figure 2B.",
    ),
    "network": (
        "The most changed pairs",
        "Each line joins a pair, and its width is in proportion to the change in r. Pairs are taken in "
        "order of their change, among up to 20 features.",
    ),
    "random": (
        "The group against random groups",
        "Above: the correlations of its pairs, of random features and of uniform noise. Below: its t (the "
        "line) against the distribution of t in random groups of its size. After Watson's figure 2.",
    ),
    "enrichment_table": (
        "Enriched terms",
        "Each module's three most enriched terms with an FDR of at most 0.05, the best-scoring module "
        "first. After Tesson and colleagues' table 1.",
    ),
    "groups_table": (
        "Groups that the published rule calls",
        "1 is the condition in which a group was clustered, and 2 the one it is compared with. After "
        "Watson's tables 1 and 5.",
    ),
    "pairs_table": (
        "The most and the least changed pairs",
        "A group's first and last pairs, ranked by their change in r. After Watson's tables 2 and 3.",
    ),
    "sign_table": (
        "Pairs that change sign",
        "Groups of two whose correlation has opposite signs in the two conditions, with a plain p-value of "
        "at most 0.05 in both. These are not corrected for the number of pairs. After Watson's table 4.",
    ),
    "distributions": (
        "Distributions before and after normalising",
        "Each sample of the data set: its range (grey), its quartiles (blue) and its median (black).",
    ),
    "pca": (
        "Principal components",
        "The samples on the first two components, with each one's share of the variance, after any "
        "covariates were removed. Outlying samples are ringed.",
    ),
    "outliers": (
        "Outlying samples",
        "Each sample's distance from its condition's median, with 1 for a typical sample. Outlying samples "
        "lie above the dashed line, and are ringed.",
    ),
    "dendrogram": (
        "Dendrogram",
        "The tree of the clustered features, with the height of the cut dashed. The band gives each one's "
        "final module, after any merging and refining; light grey is none.",
    ),
    "null": (
        "Observed scores against chance",
        "The best score of each search on permuted labels, with the observed scores beneath. A score is "
        "significant if it lies beyond the threshold, which at most 5% of searches pass.",
    ),
}
