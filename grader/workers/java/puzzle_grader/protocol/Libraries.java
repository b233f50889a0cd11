package puzzle_grader.protocol;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** The course's jars, which the judge names on the command line. */
public final class Libraries {
    /** Read at the start, before student code can change the property. */
    public static final List<File> JARS = named(System.getProperty("puzzle_grader.libraries", ""));

    private Libraries() {}

    private static List<File> named(String paths) {
        List<File> jars = new ArrayList<>();
        for (String path : paths.split(File.pathSeparator)) {
            if (!path.isEmpty()) {
                jars.add(new File(path));
            }
        }
        return List.copyOf(jars);
    }
}
