one of each: |
  kind: gallery
  panels:
    - {kind: array, values: [[1, 2, 3], [4, 5, 6]]}
    - {kind: magic, generate: 3}
    - {kind: tictactoe, random: {seed: 1}}
    - {kind: life, pattern: glider, generations: 2}
    - {kind: sin}
    - {kind: cannon, target: [[100, 100], [200, 200]]}
the most panels: |
  kind: gallery
  panels: [{kind: tictactoe, random: {seed: 1}, count: 24}]
long titles: |
  kind: gallery
  caption: true
  panels:
    - {kind: life, pattern: glider, figure: strip, generations: 4, title: WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW}
    - {kind: magic, generate: 3, title: A title that goes on and on for more than two whole lines of its own panel}
