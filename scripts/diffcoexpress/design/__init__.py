"""From a data set and its sample sheet to the samples, conditions and blocks of one comparison."""
