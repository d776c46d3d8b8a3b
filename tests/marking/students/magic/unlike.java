import java.util.Arrays;
import java.util.stream.IntStream;

// Each line is a start and a stride in one flat array, and the constant comes from its formula.
class MagicSquare {
    public static boolean isMagic(int[][] m) {
        int n = m.length;
        int[] flat = Arrays.stream(m).flatMapToInt(Arrays::stream).toArray();
        return Arrays.equals(IntStream.of(flat).sorted().toArray(), IntStream.rangeClosed(1, n * n).toArray())
            && IntStream.range(0, n).allMatch(k -> fits(flat, n, k * n, 1) && fits(flat, n, k, n))
            && fits(flat, n, 0, n + 1)
            && fits(flat, n, n - 1, n - 1);
    }

    private static boolean fits(int[] flat, int n, int start, int stride) {
        return IntStream.range(0, n).map(k -> flat[start + k * stride]).sum() == n * (n * n + 1) / 2;
    }
}
