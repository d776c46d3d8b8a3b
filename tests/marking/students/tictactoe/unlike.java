import java.util.Arrays;

// A score for each line: X adds one, and O takes one away.
class TicTacToe {
    public static Boolean checkBoard(char[][] cells) {
        int size = cells.length;
        int[] scores = new int[2 * size + 2];
        for (int at = 0; at < size * size; at++) {
            int y = at / size, x = at % size;
            int point = "O X".indexOf(cells[y][x]) - 1;
            scores[y] += point;
            scores[size + x] += point;
            if (x == y) scores[2 * size] += point;
            if (x + y == size - 1) scores[2 * size + 1] += point;
        }
        return Arrays.stream(scores).filter(score -> Math.abs(score) == size).count() == 1;
    }
}
