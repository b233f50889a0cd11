package puzzle_grader.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Flushable;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.charset.Charset;

/** Takes the place of java.io.Console, which is final, and works through the standard streams. */
public final class TextConsole implements Flushable {
    private final BufferedReader reader = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    private final PrintWriter writer = new PrintWriter(System.out, true, UTF_8);

    TextConsole() {}

    public String readLine() {
        try {
            flush();
            return reader.readLine();
        } catch (IOException failure) {
            throw new IOError(failure);
        }
    }

    public String readLine(String format, Object... values) {
        return printf(format, values).readLine();
    }

    public char[] readPassword() {
        return readLine().toCharArray();
    }

    public char[] readPassword(String format, Object... values) {
        return readLine(format, values).toCharArray();
    }

    public TextConsole printf(String format, Object... values) {
        writer.printf(format, values);
        return this;
    }

    public TextConsole format(String format, Object... values) {
        return printf(format, values);
    }

    public Reader reader() {
        return reader;
    }

    public PrintWriter writer() {
        return writer;
    }

    public Charset charset() {
        return UTF_8;
    }

    public boolean isTerminal() {
        return true;
    }

    @Override
    public void flush() {
        writer.flush();
    }
}
