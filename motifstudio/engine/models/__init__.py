"""Models of an aligned motif: the matrix, the tree, the profile HMM and the branched HMM."""
