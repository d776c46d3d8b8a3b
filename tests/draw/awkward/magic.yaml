order 1: |
  kind: magic
  generate: 1
order 3: |
  kind: magic
  generate: 3
order 4: |
  kind: magic
  generate: 4
order 6: |
  kind: magic
  generate: 6
order 9: |
  kind: magic
  generate: 9
order 12: |
  kind: magic
  generate: 12
order 15: |
  kind: magic
  generate: 15
order 16: |
  kind: magic
  generate: 16
order 200: |
  kind: magic
  generate: 200
huge numbers: |
  kind: magic
  square: 9223372036854775807 1 1 -9223372036854775807
