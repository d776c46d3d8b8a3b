import java.util.*;
import java.util.stream.*;

// Streams, which give lists and longs. A neighbour is any cell at a distance of one.
class ArraySums {
    public static List<Integer> rowSums(int[][] table) {
        return Stream.of(table).map(row -> IntStream.of(row).sum()).collect(Collectors.toList());
    }

    public static long[] columnSums(int[][] table) {
        return IntStream.range(0, table[0].length)
            .mapToLong(x -> Stream.of(table).mapToLong(row -> row[x]).sum())
            .toArray();
    }

    public static long total(int[][] table) {
        return LongStream.of(columnSums(table)).sum();
    }

    public static double neighbourSum(int[][] table, int y, int x) {
        int width = table[0].length;
        return IntStream.range(0, table.length * width)
            .filter(at -> Math.max(Math.abs(at / width - y), Math.abs(at % width - x)) == 1)
            .mapToDouble(at -> table[at / width][at % width])
            .sum();
    }
}
