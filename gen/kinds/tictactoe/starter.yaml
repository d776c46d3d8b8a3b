# checkBoard: true when exactly one row, column or diagonal is filled by one player.
kind: tictactoe
id: tictactoe/column-win
title: A win in a column
# Paste the board in any form: spaced, packed, a box, CSV, a Java literal. Or use "file:".
board: |
  O X O
  X X O
  O X X
expect: {winning: true, lines: [column 1]}
figures: [question, board, walk]     # question and board line up, to ask and then reveal
---
kind: tictactoe
id: tictactoe/fresh
title: A new board for every section
# "gen worksheet --versions 3" deals three different boards, each with its key.
random: {size: 4, want: [antidiagonal, none]}
