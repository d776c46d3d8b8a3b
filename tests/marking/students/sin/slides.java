class SinePlot {
    static void draw(int[][] a, int amplitude, int offset) {
        int width = a.length;
        for (int col = 0; col < width; col++) {
            double x = 2 * Math.PI * col / (width - 1);
            double y = amplitude * Math.sin(x);
            int dy = (int) Math.round(y);
            int row = offset + dy;
            a[col][row] = 1;
        }
    }
}
