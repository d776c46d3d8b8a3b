class ArraySums {
    static int[] rowSums(int[][] a) {
        int[] sums = new int[a.length];
        for (int r = 0; r < a.length; r++) {
            int sum = 0;
            for (int c = 0; c < a[r].length; c++)
                sum += a[r][c];
            sums[r] = sum;
        }
        return sums;
    }

    static int[] columnSums(int[][] a) {
        int[] colSums = new int[a[0].length];
        for (int r = 0; r < a.length; r++)
            for (int c = 0; c < a[r].length; c++)
                colSums[c] += a[r][c];
        return colSums;
    }

    static int total(int[][] a) {
        int sum = 0;
        for (int r = 0; r < a.length; r++)
            for (int c = 0; c < a[r].length; c++)
                sum += a[r][c];
        return sum;
    }

    static int neighbourSum(int[][] a, int row, int col) {
        int rows = a.length, cols = a[0].length;
        int sum = 0;
        for (int r = row - 1; r <= row + 1; r++) {
            for (int c = col - 1; c <= col + 1; c++) {
                if (r >= 0 && r < rows && c >= 0 && c < cols)
                    sum += a[r][c];
            }
        }
        return sum - a[row][col];
    }
}
