kind: array
id: arrays/characters
title: An array of characters
sums: false
index_base: 1
values: |
  X ? O
  ? O ?
  O ? X
highlight: [[2, 2]]
---
kind: array
id: arrays/lecture-sums
title: The lecture's sums
index_base: 1
values: |
  1 2 3
  4 5 6
  7 8 9
around: [2, 2]
walk: around
expect: {total: 45, around: 40}
---
kind: array
id: arrays/ragged
title: An array of arrays
values: |
  int[][] a = {{1},
               {2, 3, 4},
               {5, -6}};
walk: column 1
---
kind: array
id: arrays/volume
title: Temperatures in a volume
layers:
  - [[18.5, 19, 19.5], [18, 18.5, 19]]
  - [[20, 20.5, 21], [19.5, 20, 20.5]]
around: [0, 0, 1]
