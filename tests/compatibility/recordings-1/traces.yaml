- kind: trace
  id: java
  language: java
  given: {a: [[1, 2], [3]], mark: X, half: 0.5}
  input: "1"
  code: |
    int twice(int[] row) { return 2 * row[0]; }
    int r = new Scanner(System.in).nextInt();
    for (int x : a[0]) if (x > 1) a[0][0] += twice(a[r]);
    System.out.println(mark + " " + half);
    a[r][1] = 0;
  expect:
    printed: "X 0.5\n"
    variables: {a: [[7, 2], [3]], r: 1}
    reads: [[a, 0, 0], [a, 1, 0]]
    throws: ArrayIndexOutOfBoundsException
    throws_at: 5
- kind: trace
  id: python
  language: python
  given: {a: {random: {rows: 2, cols: 2, seed: 5}}, name: Zoë}
  code: |
    a.append(a[0])
    a[-1][0] = len(name)
    print(name, a[0][0])
  expect: {printed: "Zoë 3\n", writes: [[a, 2, 0]]}
- kind: trace
  id: pascal
  language: pascal
  given: {a: [true, false]}
  code: |
    for i := 1 to 2 do a[i] := not a[i];
    writeln(a[2])
  expect: {printed: "TRUE\n", writes: [[a, 1], [a, 2]]}
