one row: |
  kind: array
  values: [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]]
  walk: all
  around: [0, 17]
one column: |
  kind: array
  values: [[0], [1], [2], [3], [4], [5], [6], [7], [8], [9], [10], [11], [12], [13], [14], [15], [16], [17]]
six layers: |
  kind: array
  layers: [[[100, 2], [3, 4]], [[100, 2], [3, 4]], [[100, 2], [3, 4]], [[100, 2], [3, 4]], [[100, 2], [3, 4]], [[100, 2], [3, 4]]]
  around: [1, 1, 1]
  walk: row 0
headings: |
  kind: array
  labels: true
  walk: all
  values: [[Mon, A very long heading for one column], [North, 1, 2], [A very long heading for one row, 3, 4]]
dense array: |
  kind: array
  random: {rows: 70, cols: 100}
words: |
  kind: array
  sums: false
  values: [[Monday, '$x^$', ''], [a very long text in one single cell]]
corner in Python: |
  kind: array
  language: python
  values: [[10, -20, 30], [40], [70, 80, 90, 100]]
  around: [0, 0]
  walk: around
  highlight: [row 2, column 0, [0, 2]]
edge with headings: |
  kind: array
  labels: true
  values: [[Mon, Tue], [North, 1, 2], [South, 3, 4]]
  around: [0, 0]
  walk: antidiagonal
corner of a cube in Pascal: |
  kind: array
  language: pascal
  layers: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]
  around: [1, 1, 1]
  walk: around
all hidden: |
  kind: array
  values: [[1, 2], [3, 4]]
  hide: [notes, legend, indices, sums]
  around: [1, 1]
  walk: by columns
