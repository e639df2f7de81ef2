"""Formats that hold data: delimited text, workbooks and Parquet."""
