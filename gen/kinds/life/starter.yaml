# Conway's Life. A pattern file (.rle, .cells, .lif) dropped in this folder just builds.
kind: life
id: life/glider
title: The glider
pattern: glider           # or blinker, pulsar, r-pentomino, gosper-glider-gun and more
generations: 8
expect: {fate: spaceship, period: 4}
figures: all
---
kind: life
id: life/typed
title: Four cells become a beehive
grid: |
  ......
  ......
  .OOOO.
  ......
  ......
edges: dead               # or wrap, or infinite
generations: 3
around: [1, 2]            # neighbors then explains this one cell
newborn: true             # a dot on each cell that has just been born
figures: [generation, neighbors, rules, boundary]
