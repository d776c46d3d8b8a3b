1 x 200 universe: |
  kind: life
  random: {seed: 1}
  rows: 1
  cols: 200
  edges: wrap
  generations: 3
200 x 1 universe: |
  kind: life
  random: {seed: 1}
  rows: 200
  cols: 1
  edges: wrap
  generations: 3
1 x 1 universe: |
  kind: life
  grid: O
  around: [0, 0]
30 x 30 universe: |
  kind: life
  random: {seed: 1}
  rows: 30
  cols: 30
  generations: 2
big universe: |
  kind: life
  random: {seed: 1}
  rows: 1500
  cols: 1500
  generations: 1
empty plane: |
  kind: life
  grid: b!
far-flung plane: |
  kind: life
  grid: 3o900000000000000$900000000000000b3o!
  generations: 2
long flight: |
  kind: life
  pattern: glider
  generations: 100000
  show: [99999, 100000]
other rule: |
  kind: life
  pattern: glider
  rule: B12345678/S0134678
  generations: 2
  around: [-3, 0]
seeds: |
  kind: life
  grid: [.OO., ....]
  edges: wrap
  rule: B2/S
  newborn: true
  generations: 1
wrapped 21 x 41 universe: |
  kind: life
  random: {seed: 1}
  rows: 21
  cols: 41
  edges: wrap
  around: [20, 40]
  generations: 1
gun: |
  kind: life
  pattern: gosper-glider-gun
  generations: 90
  show: [0]
