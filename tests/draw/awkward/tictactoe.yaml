board 2: |
  kind: tictactoe
  random: {size: 2, want: several}
board 15: |
  kind: tictactoe
  random: {size: 15, want: several}
board 45: |
  kind: tictactoe
  random: {size: 45, want: several}
board 99: |
  kind: tictactoe
  random: {size: 99, want: several}
many lines: |
  kind: tictactoe
  board: XXXXXX OOOOOO XXXXXX OOOOOO XXXXXX OOOOOO
