# The README's pictures. extending.md gives the command that redraws them.
- {kind: magic, id: magic, square: 2 4 9 6 8 1 7 3 5}
- {kind: tictactoe, id: board, board: OXXOXOXOX}
- {kind: life, id: life, pattern: pulsar, generations: 3, figures: [animation]}
- {kind: sin, id: sine, figures: [annotated]}
- kind: cannon
  id: cannon
  target: [[100, 100], [200, 200]]
  shots: [[340, 30], [100, 60], [45, 45]]
  figures: [target]
