"""The regions of listed genes. It imports nothing, so that `convert` gets its settings quickly."""
