# Row, column and neighbour sums. Rows may differ in length; "layers:" makes a 3-D array.
kind: array
id: array/neighbours
title: The neighbours of a cell
values: |
  1 2 3
  4 5 6
  7 8 9
around: [1, 1]            # counted from 0; "language: pascal" counts from 1
walk: around              # or "row 0", "column 2", diagonal, all or "by columns"
expect: {total: 45, around: 40}
figures: all
