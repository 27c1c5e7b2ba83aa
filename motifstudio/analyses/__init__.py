"""One package for each analysis, and `common` for what they share. Nothing here uses Qt."""
