// Steps through degrees, divides by the whole width, and cuts after adding the offset.
class SinePlot {
    public static void draw(int[][] pixels, double scale, double middle) {
        float degrees = 0;
        for (int[] column : pixels) {
            column[(int) (middle + scale * Math.sin(Math.toRadians(degrees)))] = 1;
            degrees += 360f / pixels.length;
        }
    }
}
