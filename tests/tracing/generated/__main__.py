"""Compare many programs, and save in the current folder each one whose recording disagrees."""

import argparse
import sys
from pathlib import Path

from tests.tracing.generated.comparison import LANGUAGES, cases, disagreements

BATCH = 50


def main():
    parser = argparse.ArgumentParser("python -m tests.tracing.generated", description=__doc__)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    asked = parser.parse_args()
    seeds = range(asked.first_seed, asked.first_seed + asked.count)
    threw = disagreed = 0
    for start in range(0, len(seeds), BATCH):
        for case in cases(asked.language, seeds[start : start + BATCH]):
            threw += case.real.throws is not None
            if found := disagreements(case):
                disagreed += 1
                Path(case.file_name).write_text(case.source.code, encoding="utf-8")
                print(f"seed {case.source.seed}, {case.file_name}", *found, sep="\n  ", flush=True)
    print(f"{len(seeds)} programs, {threw} threw, {disagreed} disagreed")
    return 1 if disagreed else 0


if __name__ == "__main__":
    sys.exit(main())
