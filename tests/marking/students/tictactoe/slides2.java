class TicTacToe {
    static boolean checkBoard(char[][] board) {
        int n = board.length, lines = 0;
        char[] column = new char[n], diagonal = new char[n], antidiagonal = new char[n];
        for (int i = 0; i < n; i++) {
            char[] row = board[i];
            for (int j = 0; j < n; j++) column[j] = board[j][i];
            if (isComplete(row)) lines++;
            if (isComplete(column)) lines++;
            diagonal[i] = row[i];
            antidiagonal[i] = row[n - 1 - i];
        }
        if (isComplete(diagonal)) lines++;
        if (isComplete(antidiagonal)) lines++;
        return lines == 1;
    }

    static boolean isComplete(char[] line) {
        return new String(line).matches("X+|O+");
    }
}
