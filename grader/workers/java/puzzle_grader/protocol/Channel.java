package puzzle_grader.protocol;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import puzzle_grader.jdk.JdkInternals;

/** A worker's connection to the judge, and its terminal. Each line has a ticket, a name and JSON. */
public final class Channel {
    /** What a worker does with the judge's requests. */
    public interface Service {
        /** Returns the reply to one request. */
        Message reply(String name, Message request) throws Exception;

        /** Returns the notices to send before the next reply or question, by name, and forgets them. */
        default Map<String, Message> takeNotices() {
            return Map.of();
        }
    }

    /** A request or an answer from the judge. */
    public record Received(String ticket, String name, Message body) {}

    private static final String TICKET_OF_ANSWERS = "-";
    private static final int CHANNEL = 3;
    private static final int KEYBOARD = 4;
    private static final int SCREEN = 5;

    private final LineReader requests;
    private final FileOutputStream replies;
    private final FileOutputStream screen;
    private final FileInputStream keyboard;
    private Service service;
    private String ticket = "";

    /** Opens the connection. The transport is "terminal" for a forked worker, and "pipes" for a spawned one. */
    public Channel(String transport) throws IOException {
        boolean hasTerminal = transport.equals("terminal");
        FileInputStream in = new FileInputStream(hasTerminal ? JdkInternals.descriptor(CHANNEL) : FileDescriptor.in);
        requests = new LineReader(in);
        replies = new FileOutputStream(hasTerminal ? JdkInternals.descriptor(CHANNEL) : FileDescriptor.out);
        screen = new FileOutputStream(hasTerminal ? JdkInternals.descriptor(SCREEN) : FileDescriptor.err);
        keyboard = hasTerminal ? new FileInputStream(JdkInternals.descriptor(KEYBOARD)) : null;
    }

    /** Replies to requests until the judge closes the connection. */
    public void serve(Service service) {
        this.service = service;
        while (true) {
            reply(receive());
        }
    }

    /** Sends a question and returns its answer. Any requests that the judge makes meanwhile are served. */
    public synchronized Received ask(String name, Message question) {
        send(name, question);
        Received message = receive();
        while (!message.ticket().equals(TICKET_OF_ANSWERS)) {
            reply(message);
            message = receive();
        }
        return message;
    }

    /** Writes to the terminal. */
    public void show(byte[] bytes) {
        try {
            screen.write(bytes);
        } catch (IOException closed) {
            throw halt();
        }
    }

    /** Returns a line that the judge has typed, as the terminal has it. Without a terminal, it is as sent. */
    public byte[] readTyped(byte[] sent) {
        try {
            // Reading into a buffer, unlike asking for a number of bytes, does not try to seek.
            if (keyboard != null) {
                keyboard.readNBytes(sent, 0, sent.length);
            }
            return sent;
        } catch (IOException closed) {
            throw halt();
        }
    }

    private void reply(Received request) {
        String outer = ticket;
        ticket = request.ticket();
        try {
            send("Reply", service.reply(request.name(), request.body()));
        } catch (OutOfMemoryError full) {
            send("Reply", new Message().with("problem", new Message().with("kind", "memory")));
        } catch (Exception | LinkageError | AssertionError | StackOverflowError bug) {
            StringWriter trace = new StringWriter();
            bug.printStackTrace(new PrintWriter(trace));
            send("Bug", new Message().with("text", trace.toString()));
        }
        ticket = outer;
    }

    private Received receive() {
        try {
            byte[] line = requests.next();
            if (line == null) {
                throw halt();
            }
            JsonReader reader = new JsonReader(line);
            return new Received(reader.word(), reader.word(), (Message) reader.value());
        } catch (IOException closed) {
            throw halt();
        }
    }

    private void send(String name, Message message) {
        JsonWriter lines = new JsonWriter();
        for (Map.Entry<String, Message> notice : service.takeNotices().entrySet()) {
            appendLine(lines, notice.getKey(), notice.getValue());
        }
        appendLine(lines, name, message);
        try {
            lines.sendTo(replies);
        } catch (IOException closed) {
            throw halt();
        }
    }

    private void appendLine(JsonWriter lines, String name, Message message) {
        lines.text("\n" + ticket + " " + name + " ");
        lines.value(message);
        lines.text("\n");
    }

    private static Error halt() {
        Runtime.getRuntime().halt(0);
        return new AssertionError("halt returned");
    }
}
