tiny canvas: |
  kind: sin
  width: 2
  height: 1
wide canvas: |
  kind: sin
  width: 4096
  height: 30
  cycles: 2.3
  phase: 10
  amplitude: 1
tall canvas: |
  kind: sin
  width: 5
  height: 4096
  offset: -1000000
python wraps, then stops: |
  kind: sin
  language: python
  amplitude: 160
  flipped: false
python only wraps: |
  kind: sin
  language: python
  offset: 80
pascal stops at the last column: |
  kind: sin
  language: pascal
  width: 5
  cycles: 0.25
  amplitude: 150
crowded labels: |
  kind: sin
  amplitude: 2
  offset: 298
  flipped: false
  cycles: 40
  phase: -1000
