// Each live cell adds to a padded tally. Then the argument itself is overwritten and returned.
class Life {
    public static int[][] nextGeneration(int[][] world) {
        int[][] tally = new int[world.length + 2][world[0].length + 2];
        for (int y = 0; y < world.length; y++)
            for (int x = 0; x < world[y].length; x++)
                for (int k = 0; k < 9; k++)
                    tally[y + k / 3][x + k % 3] += k == 4 ? 0 : world[y][x];
        for (int y = 0; y < world.length; y++)
            for (int x = 0; x < world[y].length; x++)
                world[y][x] = (tally[y + 1][x + 1] | world[y][x]) == 3 ? 1 : 0;
        return world;
    }
}
