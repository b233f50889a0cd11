package puzzle_grader.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Supplier;
import puzzle_grader.protocol.Message;

/** The standard streams as student code sees them. What is printed is held until it is asked for. */
final class Console {
    /** The streams' contents during one program, or one request. */
    static final class State {
        private final ByteArrayOutputStream held = new ByteArrayOutputStream();
        /** Null while standard error goes with standard output. */
        private final ByteArrayOutputStream errors;
        /** Returns the next line, or null at the end of the input. It is null itself if no input may be read. */
        private final Supplier<byte[]> keyboard;
        private final boolean isProgram;
        private final boolean skipsPrints;
        private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);
        private long taken;
        private boolean isInputClosed;
        private boolean isInputAtEnd;

        private State(Supplier<byte[]> keyboard, boolean isProgram, boolean keepsErrorsApart, boolean skipsPrints) {
            this.keyboard = keyboard;
            this.isProgram = isProgram;
            this.skipsPrints = skipsPrints;
            errors = keepsErrorsApart ? new ByteArrayOutputStream() : null;
        }

        static State withoutInput() {
            return new State(null, false, false, false);
        }

        static State forProgram(Supplier<byte[]> keyboard) {
            return new State(keyboard, true, false, false);
        }

        static State forCalls(Supplier<byte[]> keyboard, boolean keepsErrorsApart, boolean skipsPrints) {
            return new State(keyboard, false, keepsErrorsApart, skipsPrints);
        }
    }

    // A long task may print more than usual, but what it prints must still fit in memory.
    private static final int MOST_EXTRA = 5;
    // Of what one request prints, the judge gets the end.
    private static final int LONGEST_SENT = 1_000_000;

    private final Guard guard;
    private final double mostBytes;
    private final InputStream in = new Input();
    private PrintStream out;
    private PrintStream err;
    private State state = State.withoutInput();

    Console(Guard guard, double mostBytes) {
        this.guard = guard;
        this.mostBytes = mostBytes;
    }

    /** Installs new standard streams, whatever student code did to the last ones. */
    void connect() {
        out = new Printer(new Output(false));
        err = new Printer(new Output(true));
        System.setIn(in);
        System.setOut(out);
        System.setErr(err);
    }

    /** Reconnects if a stream was replaced, unless a program that may have wanted that is under way. */
    void reconnectIfReplaced() {
        if (!state.isProgram && (System.out != out || System.in != in)) {
            connect();
        }
    }

    /** Switches to other contents for the streams, and returns the earlier ones for `restore`. */
    State enter(State inner) {
        State outer = state;
        state = inner;
        return outer;
    }

    void restore(State outer) {
        state = outer;
    }

    /** Returns whether statements that only print are left out. They run if student code has redirected them. */
    boolean skipsPrints() {
        return state.skipsPrints && System.out == out && System.err == err;
    }

    /** Returns how many bytes have been printed. */
    long position() {
        return state.taken + state.held.size();
    }

    /** Returns the output that is held, followed by an ending, and forgets it. */
    byte[] take(byte[] ending) {
        state.taken += state.held.size();
        state.held.writeBytes(ending);
        byte[] printed = state.held.toByteArray();
        state.held.reset();
        return printed;
    }

    /** Returns the output that is held, as the protocol's Printed, and forgets it. */
    Message takeText() {
        Message printed = new Message().with("out", endOf(state.held));
        if (state.errors != null) {
            printed.put("errors", endOf(state.errors));
        }
        discard();
        return printed;
    }

    /** Returns the output so far if the check follows it as it comes, and otherwise none of it. */
    Message takeTextIfFollowed() {
        return state.errors == null ? new Message() : takeText();
    }

    void discard() {
        state.held.reset();
        if (state.errors != null) {
            state.errors.reset();
        }
    }

    void write(byte[] bytes, int start, int length, boolean isError) {
        // After System.exit, nothing that a finally block prints would be seen.
        guard.rethrowInterruption();
        Hooks.trace();
        ByteArrayOutputStream held = isError && state.errors != null ? state.errors : state.held;
        if (held.size() + (long) length > mostBytes * Math.min(guard.allowance(), MOST_EXTRA)) {
            throw guard.interrupt("flood");
        }
        held.write(bytes, start, length);
    }

    private static String endOf(ByteArrayOutputStream held) {
        int start = Math.max(0, held.size() - LONGEST_SENT);
        return new String(held.toByteArray(), start, held.size() - start, UTF_8);
    }

    private final class Output extends OutputStream {
        private final boolean isError;

        Output(boolean isError) {
            this.isError = isError;
        }

        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            Console.this.write(bytes, start, length, isError);
        }
    }

    /** Reads a line at a time, as a terminal does, so that a new Scanner finds the next one. */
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
            guard.rethrowInterruption();
            if (state.isInputClosed) {
                Hooks.spring("closed");
                throw new IOException("Stream closed");
            }
            if (state.line.available() == 0 && !state.isInputAtEnd) {
                if (state.keyboard == null) {
                    throw guard.interrupt("input");
                }
                byte[] typed = state.keyboard.get();
                state.isInputAtEnd = typed == null;
                state.line = state.isInputAtEnd ? state.line : new ByteArrayInputStream(typed);
            }
            return state.line;
        }
    }
}
