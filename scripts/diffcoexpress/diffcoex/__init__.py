"""DiffCoEx (Tesson et al. 2010): modules of genes whose correlations change alike."""
