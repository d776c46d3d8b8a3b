kind: sin
id: sine/homework
title: The homework's sine
note: Rows grow downwards, so the curve is upside down. The homework wants it so.
expect: {out_of_bounds: null}
figures: [stages, canvas, annotated]
---
kind: sin
id: sine/no-offset
title: Forgetting to move the axis down
note: The most common bug. The program runs for half a period, and then throws.
offset: 0
expect: {out_of_bounds: [200, -1]}
---
kind: sin
id: sine/upright
title: Two upright periods, joined up
flipped: false
cycles: 2
connect: true
