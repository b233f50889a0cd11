package puzzle_grader.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;
import java.util.stream.IntStream;
import puzzle_grader.jdk.JdkInternals;

/** What student code calls in place of the JDK's own, to be quick, harmless and repeatable. */
public final class Library {
    private static final Set<String> SCREEN_COMMANDS =
            Set.of("clear", "cls", "color", "title", "pause", "chcp", "tput", "reset");

    private static SplittableRandom entropy;

    private Library() {}

    /** Seeds every source of randomness, and returns a warning for each that cannot be seeded. */
    static List<String> reset(long seed) {
        entropy = new SplittableRandom(seed);
        Locale.setDefault(Locale.US);
        return JdkInternals.seedGenerators(entropy);
    }

    /** Returns a repeatable seed, in place of one that came from the clock. */
    public static long seed(long fromTheClock) {
        return entropy.nextLong();
    }

    /** Returns a generator with a repeatable seed, in place of a new one of the same algorithm. */
    @SuppressWarnings("unchecked")
    public static <T extends RandomGenerator> T seeded(T generator) {
        if (generator instanceof SecureRandom) {
            return (T) secureRandom();
        }
        // The JDK names each algorithm after its class.
        return RandomGeneratorFactory.<T>of(generator.getClass().getSimpleName()).create(entropy.nextLong());
    }

    /** Returns a supplier of a factory's generators, each with a repeatable seed. */
    public static <T extends RandomGenerator> Supplier<T> seededSupplier(RandomGeneratorFactory<T> factory) {
        return () -> seeded(factory.create());
    }

    @SuppressWarnings("serial")
    public static SecureRandom secureRandom() {
        SplittableRandom source = entropy.split();
        return new SecureRandom(null, null) {
            @Override
            public void nextBytes(byte[] bytes) {
                source.nextBytes(bytes);
            }

            @Override
            public byte[] generateSeed(int length) {
                byte[] bytes = new byte[length];
                nextBytes(bytes);
                return bytes;
            }

            @Override
            public void setSeed(long ignored) {}

            @Override
            public void setSeed(byte[] ignored) {}
        };
    }

    public static void exit(int status) {
        throw Hooks.guard().exit(status & 0xFF);
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static void halt(Runtime runtime, int status) {
        exit(status);
    }

    public static void sleep(long milliseconds) throws InterruptedException {
        if (Hooks.guard().skipsSleep()) {
            Hooks.guard().sleep(milliseconds / 1e3);
        } else {
            Thread.sleep(milliseconds);
        }
    }

    public static void sleep(long milliseconds, int nanoseconds) throws InterruptedException {
        sleep(milliseconds);
    }

    public static void sleep(Duration duration) throws InterruptedException {
        sleep(duration.toMillis());
    }

    public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
        sleep(Math.max(0, unit.toMillis(amount)));
    }

    public static IntStream range(int start, int end) {
        Hooks.slots(end - start);
        return IntStream.range(start, end);
    }

    public static IntStream rangeClosed(int start, int end) {
        Hooks.slots(end - start);
        return IntStream.rangeClosed(start, end);
    }

    public static TextConsole console() {
        return new TextConsole();
    }

    public static Process start(ProcessBuilder builder) throws IOException {
        return onlyTouchesScreen(builder.command()) ? new Finished() : builder.start();
    }

    public static Process exec(Runtime runtime, String command, Object... ignored) throws IOException {
        return exec(runtime, command.trim().split("\\s+"));
    }

    public static Process exec(Runtime runtime, String[] command, Object... ignored) throws IOException {
        return start(new ProcessBuilder(command));
    }

    private static boolean onlyTouchesScreen(List<String> command) {
        return command.stream().limit(3).anyMatch(SCREEN_COMMANDS::contains);
    }

    /** A process that has already ended, with no output. */
    private static final class Finished extends Process {
        @Override
        public OutputStream getOutputStream() {
            return OutputStream.nullOutputStream();
        }

        @Override
        public InputStream getInputStream() {
            return InputStream.nullInputStream();
        }

        @Override
        public InputStream getErrorStream() {
            return InputStream.nullInputStream();
        }

        @Override
        public int waitFor() {
            return 0;
        }

        @Override
        public int exitValue() {
            return 0;
        }

        @Override
        public void destroy() {}
    }
}
