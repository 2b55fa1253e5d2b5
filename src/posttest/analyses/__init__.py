"""From a table to its results, counting and grouping included. Knows no file format."""
