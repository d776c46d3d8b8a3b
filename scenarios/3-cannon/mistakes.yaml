kind: cannon
id: cannon/mistakes
title: Three ways to miss
note: The right cannon hits the target's edge. Degrees, the compass and rounding each spoil that.
target: [[140, 70], [220, 150]]
shots: [[51, 35]]
mistake: [no-radians, bearing-as-angle, rounds-impact]
expect: {impacts: [[186, 150, 0]], exposed: [no-radians, bearing-as-angle, rounds-impact]}
figures: [mistake-no-radians, mistake-bearing-as-angle, mistake-rounds-impact]
