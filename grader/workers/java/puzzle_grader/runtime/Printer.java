package puzzle_grader.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;

/**
 * Standard output or standard error, which cannot be closed. It encodes a text in one go. PrintStream copies
 * each text through three buffers, which is slow in a JVM that has only its quick compiler.
 */
final class Printer extends PrintStream {
    /** A longer text goes out in parts, so that it meets the limit on output before the one on memory. */
    private static final int LONGEST_AT_ONCE = 8192;

    /** Whether PrintStream's encoder may hold half of a surrogate pair, and wait for the other half. */
    private boolean isMidCharacter;

    Printer(OutputStream output) {
        super(output, false, UTF_8);
    }

    @Override
    public synchronized void print(String value) {
        String text = String.valueOf(value);
        if (text.isEmpty()) {
            return;
        }
        boolean wasMidCharacter = isMidCharacter;
        isMidCharacter = Character.isHighSurrogate(text.charAt(text.length() - 1));
        if (wasMidCharacter || isMidCharacter || text.length() > LONGEST_AT_ONCE) {
            super.print(text);
        } else {
            byte[] bytes = text.getBytes(UTF_8);
            write(bytes, 0, bytes.length);
        }
    }

    @Override
    public void print(char letter) {
        print(String.valueOf(letter));
    }

    @Override
    public void println() {
        print("\n");
    }

    @Override
    public synchronized void println(String text) {
        print(text);
        println();
    }

    @Override
    public void println(Object value) {
        println(String.valueOf(value));
    }

    @Override
    public void close() {
        flush();
    }
}
