"""From results to the report, results.json, the deck and worksheets. No kind is known here."""
