package puzzle_grader.jdk;

import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/** Every use of the JDK's private names. Any release may rename them, so each use can fail. */
public final class JdkInternals {
    /** The fields that have been opened, by name. Each reset uses the same ones. */
    private static final Map<String, Field> OPENED = new HashMap<>();

    private JdkInternals() {}

    /** Seeds the JDK's shared random generators, and returns a warning for each that it could not seed. */
    public static List<String> seedGenerators(SplittableRandom seeds) {
        List<String> warnings = new ArrayList<>();
        try {
            long seed = seeds.nextLong();
            ((Random) field("java.lang.Math$RandomNumberGeneratorHolder", "randomNumberGenerator").get(null))
                    .setSeed(seed);
        } catch (ReflectiveOperationException | RuntimeException refused) {
            warnings.add(unseeded("Math.random"));
        }
        try {
            Random generator = new Random(seeds.nextLong());
            field(Collections.class.getName(), "r").set(null, generator);
        } catch (ReflectiveOperationException | RuntimeException refused) {
            warnings.add(unseeded("Collections.shuffle"));
        }
        try {
            long seed = seeds.nextLong();
            ThreadLocalRandom.current();
            field(Thread.class.getName(), "threadLocalRandomSeed").setLong(Thread.currentThread(), seed);
        } catch (ReflectiveOperationException | RuntimeException refused) {
            warnings.add(unseeded("ThreadLocalRandom"));
        }
        return warnings;
    }

    /** Returns an object made without running a constructor, or null if this JDK cannot make one. */
    public static Object allocate(Class<?> type) {
        try {
            Field unsafe = field("sun.misc.Unsafe", "theUnsafe");
            return unsafe.getType().getMethod("allocateInstance", Class.class).invoke(unsafe.get(null), type);
        } catch (ReflectiveOperationException | RuntimeException refused) {
            return null;
        }
    }

    /** Returns an inherited file descriptor by its number. */
    public static FileDescriptor descriptor(int number) throws IOException {
        try {
            FileDescriptor descriptor = new FileDescriptor();
            field(FileDescriptor.class.getName(), "fd").setInt(descriptor, number);
            return descriptor;
        } catch (ReflectiveOperationException | RuntimeException refused) {
            throw new IOException("this JDK cannot open a file descriptor by its number", refused);
        }
    }

    private static String unseeded(String generator) {
        return generator + " cannot be seeded on this JDK, so code that uses it may be graded differently each time.";
    }

    private static Field field(String owner, String name) throws ReflectiveOperationException {
        Field field = OPENED.get(name);
        if (field == null) {
            field = Class.forName(owner).getDeclaredField(name);
            field.setAccessible(true);
            OPENED.put(name, field);
        }
        return field;
    }
}
