package puzzle_grader.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** A worker's end of its line to the judge, and its terminal. docs/protocol.md has the messages. */
public final class Channel {
    /** Answers one request. */
    public interface Service {
        Message answer(Message request) throws Exception;
    }

    private static final int CHANNEL = 3;
    private static final int KEYBOARD = 4;
    private static final int SCREEN = 5;

    /** Calls to a stand-in that need no answer. They ride with the next message. */
    public final List<List<Object>> deferred = new ArrayList<>();

    private final BufferedReader requests;
    private final FileOutputStream replies;
    private final FileOutputStream screen;
    private final FileInputStream keyboard;
    private Service service;
    private String ticket = "";

    /** The way is "terminal" for a forked worker, and "pipes" for a spawned one. */
    public Channel(String way) throws ReflectiveOperationException {
        boolean hasTerminal = way.equals("terminal");
        FileInputStream in = new FileInputStream(hasTerminal ? numbered(CHANNEL) : FileDescriptor.in);
        requests = new BufferedReader(new InputStreamReader(in, ISO_8859_1));
        replies = new FileOutputStream(hasTerminal ? numbered(CHANNEL) : FileDescriptor.out);
        screen = new FileOutputStream(hasTerminal ? numbered(SCREEN) : FileDescriptor.err);
        keyboard = hasTerminal ? new FileInputStream(numbered(KEYBOARD)) : null;
    }

    public void serve(Service service) {
        this.service = service;
        while (true) {
            answer(receive());
        }
    }

    /** Sends a question, and serves any requests that the judge makes before it answers. */
    public Message ask(String kind, Message question) {
        send(kind, question);
        for (Message message = receive(); ; message = receive()) {
            if (message.text("op").equals("resume")) {
                return message;
            }
            answer(message);
        }
    }

    public void show(byte[] bytes) {
        try {
            screen.write(bytes);
        } catch (IOException gone) {
            throw leave();
        }
    }

    /** Reads the line that the judge has typed. With no terminal, it came in the message. */
    public byte[] typed(byte[] sent) {
        try {
            // Reading into a buffer, unlike asking for so many bytes, does not try to seek.
            if (keyboard != null) {
                keyboard.readNBytes(sent, 0, sent.length);
            }
            return sent;
        } catch (IOException gone) {
            throw leave();
        }
    }

    private void answer(Message request) {
        String outer = ticket;
        ticket = request.text("ticket");
        try {
            send("reply", service.answer(request));
        } catch (OutOfMemoryError full) {
            send("reply", new Message().with("problem", new Message().with("kind", "memory")));
        } catch (Exception | LinkageError | AssertionError | StackOverflowError bug) {
            StringWriter trace = new StringWriter();
            bug.printStackTrace(new PrintWriter(trace));
            send("bug", new Message().with("text", trace.toString()));
        }
        ticket = outer;
    }

    private Message receive() {
        try {
            String line = requests.readLine();
            if (line != null) {
                return Message.of(Json.read(line));
            }
        } catch (IOException gone) {
            // The judge has gone, just as at the end of the stream.
        }
        throw leave();
    }

    private void send(String kind, Message content) {
        String json = Json.write(content.with("kind", kind).with("deferred", deferred));
        deferred.clear();
        try {
            replies.write(("\n" + ticket + " " + json + "\n").getBytes(ISO_8859_1));
        } catch (IOException gone) {
            throw leave();
        }
    }

    private static Error leave() {
        Runtime.getRuntime().halt(0);
        return new AssertionError("halt returned");
    }

    private static FileDescriptor numbered(int number) throws ReflectiveOperationException {
        FileDescriptor descriptor = new FileDescriptor();
        Field field = FileDescriptor.class.getDeclaredField("fd");
        field.setAccessible(true);
        field.setInt(descriptor, number);
        return descriptor;
    }
}
