"""The input cells of a format 2 patient workbook, read into a Case, with a message for each row."""
