class Life {
    static int[][] nextGeneration(int[][] grid) {
        int rows = grid.length, cols = grid[0].length;
        int[][] next = new int[rows][cols];
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < grid[r].length; c++) {
                boolean onEdge = r == 0 || c == 0 || r == rows - 1 || c == cols - 1;
                next[r][c] = nextState(grid, r, c);
            }
        }
        return next;
    }

    static int nextState(int[][] grid, int r, int c) {
        boolean alive = grid[r][c] == 1;
        int count = neighbours(grid, r, c);
        if (alive && (count == 2 || count == 3)) return 1;
        if (!alive && count == 3) return 1;
        return 0;
    }

    static int neighbours(int[][] grid, int r, int c) {
        int rows = grid.length, cols = grid[0].length;
        int count = 0;
        for (int i = r - 1; i <= r + 1; i++) {
            for (int j = c - 1; j <= c + 1; j++) {
                if (i >= 0 && j >= 0 && i < rows && j < cols)
                    count += grid[i][j];
            }
        }
        return count - grid[r][c];
    }
}
