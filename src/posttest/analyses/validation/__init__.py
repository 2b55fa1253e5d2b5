"""The accuracy of tests: from 2x2 tables, and from raw scores."""
