class TicTacToe {
    static boolean checkBoard(char[][] board) {
        int n = board.length;
        int lines = 0;
        for (int i = 0; i < n; i++) {
            char[] row = new char[n];
            for (int j = 0; j < n; j++) row[j] = board[i][j];
            if (isComplete(row)) lines++;
        }
        for (int i = 0; i < n; i++) {
            char[] column = new char[n];
            for (int j = 0; j < n; j++) column[j] = board[j][i];
            if (isComplete(column)) lines++;
        }
        char[] diagonal = new char[n], antidiagonal = new char[n];
        for (int k = 0; k < n; k++) {
            diagonal[k] = board[k][k];
            antidiagonal[k] = board[k][n - 1 - k];
        }
        if (isComplete(diagonal)) lines++;
        if (isComplete(antidiagonal)) lines++;
        return lines == 1;
    }

    static boolean isComplete(char[] line) {
        return line[0] != ' ' && allSame(line);
    }

    static boolean allSame(char[] line) {
        for (char cell : line) {
            if (cell != line[0]) return false;
        }
        return true;
    }
}
