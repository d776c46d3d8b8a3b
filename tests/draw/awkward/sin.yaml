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
