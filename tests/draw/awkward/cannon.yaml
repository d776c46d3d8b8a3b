five shots on one spot: |
  kind: cannon
  target: [[0, 0], [9, 9]]
  shots: [[45, 45], [45, 45], [45, 45], [45, 45], [45, 45]]
five shots close together: |
  kind: cannon
  shots: [[45, 41], [46, 42], [47, 43], [48, 44], [49, 45]]
shots that go nowhere: |
  kind: cannon
  target: [[5, 5], [5, 5]]
  shots: [[0, 0], [90, 90]]
thirty shots: |
  kind: cannon
  shots: [[0.0, 0], [12.5, 3], [25.0, 6], [37.5, 9], [50.0, 12], [62.5, 15], [75.0, 18], [87.5, 21], [100.0, 24], [112.5, 27], [125.0, 30], [137.5, 33], [150.0, 36], [162.5, 39], [175.0, 42], [187.5, 45], [200.0, 48], [212.5, 51], [225.0, 54], [237.5, 57], [250.0, 60], [262.5, 63], [275.0, 66], [287.5, 69], [300.0, 72], [312.5, 75], [325.0, 78], [337.5, 81], [350.0, 84], [362.5, 87]]
out of reach: |
  kind: cannon
  target: [[300, 300], [400, 400]]
far out of reach: |
  kind: cannon
  target: [[-9000000, 0], [-8000000, 5]]
  location: [9000000, 0]
a popgun: |
  kind: cannon
  velocity: 0.01
  shots: [[-315.25, 30]]
  declination_from: vertical
five targets: |
  kind: cannon
  targets: [[[0, 0], [9, 9]], [[20, 20], [29, 29]], [[40, 40], [49, 49]], [[60, 60], [69, 69]], [[80, 80], [89, 89]]]
the set-up alone: |
  kind: cannon
  target: [[1, 1], [90, 90]]
  shots: []
marks that crowd the target: |
  kind: cannon
  target: [[100, 100], [120, 120]]
  shots: [[40, 22], [50, 20], [45, 21]]
eight shots round a thin target: |
  kind: cannon
  target: [[-200, -150], [200, -148]]
  shots: [[180, 18], [181, 17], [179, 19], [182, 72], [170, 18], [185, 20], [190, 71], [178, 70]]
  play_on: true
