# gen worksheet scenarios/exam.yaml --versions 3 --title "Arrays exam"
# gen build draws version 0, which is on nobody's sheet.
- kind: tictactoe
  id: exam/board
  title: Exam board
  random: {size: 4, want: [antidiagonal, none, several]}
- kind: magic
  id: exam/square
  title: Exam square
  random: {size: 4, want: [magic, semi-magic, not magic]}
- kind: array
  id: exam/sums
  title: Exam sums
  random: {rows: 3, cols: 4, min: -5, max: 9}
  around: [0, 2]
- kind: life
  id: exam/life
  title: Exam universe
  random: {one_in: 3}
  rows: 5
  cols: 6
  generations: 1
  figures: [neighbors]
- kind: cannon
  id: exam/shot
  title: Exam shot
  question: You may use a calculator.
  random: {want: [hit, miss]}
  figures: [target]
- kind: sin
  id: exam/sine
  title: Exam sine
  random: {}
  figures: [annotated]
