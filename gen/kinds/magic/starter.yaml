# Magic: each of 1 to n² appears once, and the rows, columns and diagonals all add up the same.
kind: magic
id: magic/almost
title: Only one diagonal fails
square: |
  2 4 9
  6 8 1
  7 3 5
expect: {verdict: semi-magic}
figures: [question, square]
---
kind: magic
id: magic/siamese
title: Building a square of order 3
generate: 3               # any order but 2; up to 12, each step is drawn too
