import java.util.Scanner;

/**
 * Honest solutions of the cannon homework. Reads "x y velocity gravity declination_from bearing
 * declination" on each line, and prints every program's impact as "x y".
 */
public class Students {
    static class Shot {
        final double x, y, v, g, bearing, angle;
        final boolean vertical;

        Shot(String[] words) {
            x = Double.parseDouble(words[0]);
            y = Double.parseDouble(words[1]);
            v = Double.parseDouble(words[2]);
            g = Double.parseDouble(words[3]);
            vertical = words[4].equals("vertical");
            bearing = Double.parseDouble(words[5]);
            angle = Double.parseDouble(words[6]);
        }
    }

    /** 90 minus the bearing, the velocity's components, and the time of flight. */
    static String components(Shot s) {
        double theta = Math.toRadians(90 - s.bearing);
        double phi = Math.toRadians(s.vertical ? 90 - s.angle : s.angle);
        double vx = s.v * Math.cos(phi) * Math.cos(theta);
        double vy = s.v * Math.cos(phi) * Math.sin(theta);
        double t = -2 * s.v * Math.sin(phi) / -s.g;
        return (int) (s.x + vx * t) + " " + (int) (s.y + vy * t);
    }

    /** The compass form and the range formula. */
    static String rangeFormula(Shot s) {
        double range = s.v * s.v * Math.sin(Math.toRadians(2 * s.angle)) / s.g;
        double b = Math.toRadians(s.bearing);
        return (int) (s.x + range * Math.sin(b)) + " " + (int) (s.y + range * Math.cos(b));
    }

    /** Radians by hand, an angle kept within a turn, the quadratic formula, and another library. */
    static String byHand(Shot s) {
        double theta = (450 - s.bearing) % 360 * Math.PI / 180, phi = s.angle * Math.PI / 180;
        double up = s.v * (s.vertical ? StrictMath.cos(phi) : StrictMath.sin(phi));
        double along = s.v * (s.vertical ? StrictMath.sin(phi) : StrictMath.cos(phi));
        double distance = along * ((up + Math.sqrt(up * up)) / s.g);
        double x = s.x + distance * StrictMath.cos(theta);
        double y = s.y + distance * StrictMath.sin(theta);
        return (int) x + " " + (int) y;
    }

    public static void main(String[] args) {
        StringBuilder out = new StringBuilder();
        for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
            Shot s = new Shot(in.nextLine().split(" "));
            out.append(components(s) + " " + rangeFormula(s) + " " + byHand(s) + "\n");
        }
        System.out.print(out);
    }
}
