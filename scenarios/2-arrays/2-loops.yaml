# The lecture's loops, stepped. Their recordings are in .recordings, so they build with no compiler.
# After a change to code or given, build once with --run.
kind: trace
id: loops/fill
title: Filling a board and its two diagonals
language: pascal
code: |
  var board: array[1..3, 1..3] of char;
      r, c: integer;
  begin
    for r := 1 to 3 do
      for c := 1 to 3 do
        board[r, c] := '?';
    for r := 1 to 3 do
      board[r, r] := 'X';
    for r := 1 to 3 do
      board[r, 4 - r] := 'O'
  end.
expect:
  variables: {board: [[X, "?", O], ["?", O, "?"], [O, "?", X]]}
---
kind: trace
id: loops/row
title: The sum of a row
language: pascal
given: {a: [[4, 7, 2], [5, 1, 8], [3, 9, 6]], sum: 0}
code: |
  for c := 1 to 3 do
    sum := sum + a[2, c];
  writeln(sum)
expect: {printed: "14\n"}
---
kind: trace
id: loops/column
title: The sum of a column
language: pascal
given: {a: [[4, 7, 2], [5, 1, 8], [3, 9, 6]], sum: 0}
code: |
  for r := 1 to 3 do
    sum := sum + a[r, 2];
  writeln(sum)
expect: {printed: "17\n"}
---
kind: trace
id: loops/total
title: The total, row by row
language: pascal
given: {a: [[4, 7, 2], [5, 1, 8], [3, 9, 6]], sum: 0}
code: |
  for r := 1 to 3 do
    for c := 1 to 3 do
      sum := sum + a[r, c];
  writeln(sum)
figures: [steps, order, table]
expect: {printed: "45\n"}
---
kind: trace
id: loops/neighbours
title: The sum of the neighbours
language: pascal
given: {a: [[4, 7, 2], [5, 1, 8], [3, 9, 6]], r: 2, c: 2, sum: 0}
code: |
  for i := r - 1 to r + 1 do
    for j := c - 1 to c + 1 do
      sum := sum + a[i, j];
  sum := sum - a[r, c];
  writeln(sum)
expect: {printed: "44\n"}
---
kind: trace
id: loops/corner
title: The same loop at a corner
language: pascal
given: {a: [[4, 7, 2], [5, 1, 8], [3, 9, 6]], r: 3, c: 3, sum: 0}
code: |
  for i := r - 1 to r + 1 do
    for j := c - 1 to c + 1 do
      sum := sum + a[i, j];
  sum := sum - a[r, c];
  writeln(sum)
expect: {throws_at: 3, variables: {sum: 9}}
---
kind: trace
id: loops/shared-row
title: Two names for one row
language: java
code: |
  int[][] a = {{1, 2}, {3, 4}, {5, 6}};
  int[] row = a[1];
  a[0] = row;
  row[1] = 9;
  System.out.println(a[0][1]);
figures: [steps, references]
expect: {printed: "9\n"}
---
kind: trace
id: loops/one-row-three-times
title: One row, three times
language: python
code: |
  grid = [[0] * 3] * 3
  grid[0][1] = 7
  print(grid)
figures: [question, steps, references]
expect: {printed: "[[0, 7, 0], [0, 7, 0], [0, 7, 0]]\n"}
