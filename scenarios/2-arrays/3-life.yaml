kind: life
id: life/rules
title: The rules of Life
pattern: blinker
generations: 1
fit: [1680, 750]          # the room under a heading
figures: [rules]
---
kind: life
id: life/block
title: The block, a still life
pattern: block
generations: 1
figures: [neighbors]
expect: {fate: still life}
---
kind: life
id: life/blinker
title: The blinker
pattern: blinker
generations: 3
expect: {fate: oscillator, period: 2}
---
kind: life
id: life/glider
title: The glider
pattern: glider
generations: 12
expect: {fate: spaceship, shift: [1, 1]}
---
kind: life
id: life/pulsar
title: The pulsar
pattern: pulsar
generations: 5
expect: {period: 3}
---
kind: gallery
id: life/patterns
title: Patterns
fit: [1680, 750]
panels:
  - {kind: life, pattern: block}
  - {kind: life, pattern: blinker}
  - {kind: life, pattern: glider}
  - {kind: life, pattern: boat}
  - {kind: life, pattern: toad}
  - {kind: life, pattern: lwss, title: Lightweight spaceship}
---
kind: gallery
id: life/edges
title: What lies beyond the edge?
fit: [1680, 750]
panels:
  - kind: life
    title: A dead boundary
    figure: boundary
    edges: dead
    hide: [notes, indices]
    grid: &start [O...O, ....., ..O.., OO..O]
  - kind: life
    title: Wrapping round
    figure: boundary
    edges: wrap
    hide: [notes, indices]
    grid: *start
hide: notes
---
kind: life
id: life/one-in-three
title: A random start, one cell in three
note: A student's program that fills its array from the same seed gets the same pictures.
random: {one_in: 3, seed: 7}
rows: 12
cols: 20
edges: wrap
generations: 20
---
kind: life
id: life/gun
title: Gosper's glider gun
pattern: gosper-glider-gun
generations: 90
show: {from: 0, to: 90, every: 3}
expect: {steady_period: 30, steady_growth: 5}
---
kind: life
id: life/r-pentomino
title: The R-pentomino
note: Five cells take 1,103 generations to calm down. Its gliders fly on, so it never repeats.
pattern: r-pentomino
generations: 1300
expect: {steady_from: 1103}
figures: [population]
