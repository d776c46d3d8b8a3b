kind: sin
id: sine/mistakes
title: Three ways to lose the curve
note: A small canvas, so that each pixel shows.
width: 41
height: 27
amplitude: 11
offset: 13
mistake: [no-amplitude, column-as-angle, integer-division]
expect: {exposed: [no-amplitude, column-as-angle, integer-division]}
figures: [mistake-no-amplitude, mistake-column-as-angle, mistake-integer-division]
---
kind: tictactoe
id: boards/mistakes
title: Three ways to miss a win
note: The homework's six boards are all full, so none of them catches the first of these.
board: |
  X O .
  X O .
  X . .
mistake: [blank-line, no-columns, skips-first]
expect: {winning: true, exposed: [blank-line, no-columns, skips-first]}
figures: [mistake-blank-line, mistake-no-columns, mistake-skips-first]
