# The cannon game. "gen play --save FILE" records a game in this form.
kind: cannon
id: cannon/three-shots
title: Two misses and a hit
target: [[100, 100], [200, 200]]     # opposite corners, in metres
shots:                               # leave these out, and gen finds the best aim
  - {bearing: 20, declination: 25}   # bearing 0 is north, 90 is east
  - {bearing: 80, declination: 60}
  - {bearing: 45, declination: 45}
# play_on: true                      # go on firing after the target is hit
expect: {hits: [false, false, true]}
figures: all                         # left out: target and trajectory
