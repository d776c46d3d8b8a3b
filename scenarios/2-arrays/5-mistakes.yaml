kind: array
id: arrays/mistakes
title: Three ways to get a sum wrong
note: The first would pass on any square array, so test with one that is not.
values: [[1, 3, 2], [2, 1, 5]]
around: [0, 2]
mistake: [assumes-square, sum-not-reset, no-edge-check]
expect: {total: 14, exposed: [assumes-square, sum-not-reset, no-edge-check]}
figures: [mistake-assumes-square, mistake-sum-not-reset, mistake-no-edge-check]
---
kind: life
id: life/mistakes
title: Two ways to break the blinker
grid: [....., ..O.., ..O.., ..O.., .....]
edges: dead
generations: 1
mistake: [in-place, counts-itself]
expect: {exposed: [in-place, counts-itself]}
figures: [mistake-in-place, mistake-counts-itself]
---
kind: magic
id: magic/mistakes
title: Forgetting the second diagonal
note: Only 16 of the 362,880 arrangements of 1 to 9 catch this checker.
square: [[2, 4, 9], [6, 8, 1], [7, 3, 5]]
mistake: no-antidiagonal
expect: {magic: false, exposed: [no-antidiagonal]}
figures: [mistake-no-antidiagonal]
