"""The Gibbs motif sampler, and the scoring of the sites that it finds."""
