"""The types that every layer shares. Nothing here compiles kernels, reads files or draws."""
