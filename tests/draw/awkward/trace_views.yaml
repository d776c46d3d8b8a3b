one row three times: |
  kind: trace
  language: python
  code: |
    grid = [[0] * 3] * 3
    grid[0][1] = 7
    print(grid)
names for rows: |
  kind: trace
  language: python
  code: |
    a = [[1], [2, 3], None, [4, 5, 6], []]
    b = a[1]
    a[0] = b
    c = same = a[3]
    d = a
    b[1] = 9
    name, n = "Ada", 2.5
a shallow copy: |
  kind: trace
  language: python
  given: {a: [[1, 2], [3, 4], [5, 6]]}
  code: |
    copy = a[:]
    copy[1] = [7, 8]
    sums = [0, 0, 0]
    for r in range(3):
        for c in range(2):
            sums[r] += copy[r][c]
layers: |
  kind: trace
  language: python
  given: {cube: [[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]]]}
  code: |
    top = cube[1]
    for c in range(3):
        for k in range(2):
            print(cube[k][1][c], end=" ")
circles: |
  kind: trace
  language: python
  code: |
    a = [1, 2]
    a.append(a)
    row = [5]
    b = [row, [row, 3]]
    b[1].append(b)
    a[0] += 1
recursion: |
  kind: trace
  language: python
  given: {a: [4, 7, 2]}
  code: |
    def total(n):
        if n == 0:
            return 0
        return a[n - 1] + total(n - 1)
    n = total(3)
    print("total", n)
a sort: |
  kind: trace
  language: python
  given: {a: [5, 1, 4, 2, 8, 3]}
  code: |
    for end in range(5, 0, -1):
        for i in range(end):
            if a[i] > a[i + 1]:
                a[i], a[i + 1] = a[i + 1], a[i]
off a ragged edge: |
  kind: trace
  language: python
  caption: true
  title: Column by column, until a row is too short
  given: {a: [[1, 2, 3], [4, 5], [6, 7, 8]]}
  code: |
    total = a[1][1]
    for c in range(3):
        for r in range(3):
            total += a[r][c]
neighbours of a large grid: |
  kind: trace
  language: python
  code: |
    g = [[r * c for c in range(9)] for r in range(9)]
    n = 0
    for r in range(1, 8):
        for c in range(1, 8):
            for i in (-1, 0, 1):
                n += g[r + i][c - 1] + g[r + i][c] + g[r + i][c + 1]
