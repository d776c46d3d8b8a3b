# The sine homework: one period in a 400 x 300 array of pixels.
# Run "gen build", then open output/index.html. "---" starts the next scenario.
kind: sin
id: sin/homework          # the folder under output/, which your slides link to
title: One period of the sine
amplitude: 100
rounding: nearest         # or truncate, or floor: as the student's cast does
figures: all              # canvas and annotated, and also stages and question
---
kind: sin
id: sin/too-tall
title: A curve that leaves the canvas
amplitude: 160
language: java            # or python or pascal, which treat a row off the canvas differently
expect: {out_of_bounds: [77, 300]}   # a wrong answer key fails the build
