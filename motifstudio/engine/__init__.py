"""The modelling engine: numpy and numba, with no files and no Qt."""
