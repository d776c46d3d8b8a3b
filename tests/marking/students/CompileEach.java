import java.io.File;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

// Takes a class path, then folders. As `javac *.java` in each, but Java starts only once.
class CompileEach {
    public static void main(String[] args) {
        for (String folder : Arrays.copyOfRange(args, 1, args.length)) {
            Stream<String> options = Stream.of("-proc:none", "-cp", args[0]);
            Stream<String> sources = Stream.of(new File(folder).listFiles()).map(File::getPath);
            String[] arguments = Stream.concat(options, sources).toArray(String[]::new);
            if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) != 0) {
                System.exit(1);
            }
        }
    }
}
