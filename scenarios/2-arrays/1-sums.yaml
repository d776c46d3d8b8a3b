# These stand beside the lecture's code, so each fills half a slide.
kind: array
id: arrays/declared
title: Declaring an array
fit: half
sums: false
values: [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]
highlight: [[1, 2]]
---
kind: array
id: arrays/ragged
title: An array of arrays
fit: half
values: |
  int[][] a = {{1},
               {2, 3, 4},
               {5, -6}};
walk: column 1
figures: [references, grid, walk]
---
kind: array
id: arrays/characters
title: Filling a board
fit: half
sums: false
values: |
  X ? O
  ? O ?
  O ? X
highlight: [[1, 1]]
---
kind: array
id: arrays/row-and-column
title: The sums of a row and a column
fit: half
values: [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
highlight: [row 1, column 2]
---
kind: array
id: arrays/total
title: The total
fit: half
values: [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
expect: {total: 45}
---
kind: array
id: arrays/lecture-sums
title: The sum of a cell's neighbours
fit: half
values: |
  1 2 3
  4 5 6
  7 8 9
around: [1, 1]
walk: around
expect: {total: 45, around: 40}
---
kind: array
id: arrays/volume
title: Temperatures in three dimensions
fit: half
layers:
  - [[18.5, 19, 19.5], [18, 18.5, 19]]
  - [[20, 20.5, 21], [19.5, 20, 20.5]]
highlight: [[1, 0, 2]]
