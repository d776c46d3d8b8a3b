kind: cannon
id: cannon/homework
title: The homework's three shots
target: [[100, 100], [200, 200]]
shots:
  - {bearing: 0, declination: 45}
  - {bearing: 90, declination: 45}
  - {bearing: 45, declination: 45}
expect: {impacts: [[0, 254, 0], [254, 0, 0], [180, 180, 0]], won: true}
figures: [target, trajectory, flight, aims]
---
kind: cannon
id: cannon/two-arcs
title: Two arcs with one range
target: [[175, 95], [205, 125]]
shots: [[60, 30], [60, 60]]
play_on: true
figures: [trajectory, angles]
---
kind: cannon
id: cannon/borderline
title: A hit only after the cast
note: The shell lands half a metre beyond the target. Cutting to whole metres brings it back.
target: [[100, 100], [200, 200]]
shots: [[27, 31]]
expect: {borderline: [1]}
figures: [target]
---
kind: cannon
id: cannon/out-of-reach
title: A target out of reach
target: [[300, 300], [400, 400]]
expect: {aims: [0]}
figures: [target]
