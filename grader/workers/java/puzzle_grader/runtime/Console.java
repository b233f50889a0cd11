package puzzle_grader.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Supplier;

/** The standard streams as student code sees them. What is printed is held until it is asked for. */
final class Console {
    /** The streams' contents during one program, or one request. */
    static final class State {
        private final ByteArrayOutputStream held = new ByteArrayOutputStream();
        private final Supplier<byte[]> keyboard;
        private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);
        private long taken;
        private boolean isInputClosed;
        private boolean isInputAtEnd;

        State(Supplier<byte[]> keyboard) {
            this.keyboard = keyboard;
        }
    }

    // A long task may print more than usual, but what it prints must still fit in memory.
    private static final int MOST_EXTRA = 5;

    private final Guard guard;
    private final double mostBytes;
    private final InputStream in = new Input();
    private PrintStream out;
    private State state = new State(null);

    Console(Guard guard, double mostBytes) {
        this.guard = guard;
        this.mostBytes = mostBytes;
    }

    /** Gives student code new streams, whatever it did to the last ones. */
    void connect() {
        out = new PrintStream(new Output(), false, UTF_8) {
            @Override
            public void close() {
                flush();
            }
        };
        System.setIn(in);
        System.setOut(out);
        System.setErr(out);
    }

    /** Reconnects if a stream was replaced, unless a program that may have wanted that is under way. */
    void mend() {
        if (state.keyboard == null && (System.out != out || System.in != in)) {
            connect();
        }
    }

    /** Keeps what happens until `restore` apart from any program. The keyboard gives null at its end. */
    State separate(Supplier<byte[]> keyboard) {
        State outer = state;
        state = new State(keyboard);
        return outer;
    }

    void restore(State outer) {
        state = outer;
    }

    long position() {
        return state.taken + state.held.size();
    }

    byte[] take(byte[] ending) {
        state.taken += state.held.size();
        state.held.writeBytes(ending);
        byte[] printed = state.held.toByteArray();
        state.held.reset();
        return printed;
    }

    void discard() {
        state.held.reset();
    }

    void write(byte[] bytes, int start, int length) {
        // After System.exit, nothing that a finally block prints would be seen.
        guard.passOn();
        if (state.held.size() + (long) length > mostBytes * Math.min(guard.allowance, MOST_EXTRA)) {
            throw guard.interrupt("flood", 0);
        }
        state.held.write(bytes, start, length);
    }

    private final class Output extends OutputStream {
        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            Console.this.write(bytes, start, length);
        }
    }

    /** Gives a line at a time, as a terminal does, so that a new Scanner finds the next one. */
    private final class Input extends InputStream {
        @Override
        public int read() throws IOException {
            return line().read();
        }

        @Override
        public int read(byte[] bytes, int start, int length) throws IOException {
            return length == 0 ? 0 : line().read(bytes, start, length);
        }

        @Override
        public int available() {
            return state.line.available();
        }

        @Override
        public void close() {
            state.isInputClosed = true;
        }

        private ByteArrayInputStream line() throws IOException {
            guard.passOn();
            if (state.isInputClosed) {
                Hooks.spring("closed");
                throw new IOException("Stream closed");
            }
            if (state.line.available() == 0 && !state.isInputAtEnd) {
                if (state.keyboard == null) {
                    throw guard.interrupt("input", 0);
                }
                byte[] typed = state.keyboard.get();
                state.isInputAtEnd = typed == null;
                state.line = state.isInputAtEnd ? state.line : new ByteArrayInputStream(typed);
            }
            return state.line;
        }
    }
}
