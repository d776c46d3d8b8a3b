"""From files to validated scenarios: finding, reading, ids, defaults and expectations."""
