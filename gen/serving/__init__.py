"""`gen serve`: the report in a browser, following each save."""
