package puzzle_grader.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;

/** Writes JSON in ASCII. It fills a byte array itself, since a new JVM is slow at StringBuilder's many calls. */
public final class JsonWriter {
    private byte[] bytes = new byte[256];
    private int size;

    public static String write(Object value) {
        JsonWriter writer = new JsonWriter();
        writer.value(value);
        return new String(writer.bytes, 0, writer.size, ISO_8859_1);
    }

    void sendTo(OutputStream stream) throws IOException {
        stream.write(bytes, 0, size);
    }

    /** Adds ASCII text as it is. */
    void text(String text) {
        byte[] more = text.getBytes(ISO_8859_1);
        makeRoom(more.length);
        System.arraycopy(more, 0, bytes, size, more.length);
        size += more.length;
    }

    void value(Object value) {
        if (value instanceof String string) {
            quote(string);
        } else if (value instanceof Map<?, ?> map) {
            object(map);
        } else if (value instanceof Iterable<?> items) {
            array(items);
        } else {
            text(String.valueOf(value));
        }
    }

    private void object(Map<?, ?> map) {
        add('{');
        int start = size;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (size > start) {
                add(',');
            }
            quote((String) entry.getKey());
            add(':');
            value(entry.getValue());
        }
        add('}');
    }

    private void array(Iterable<?> items) {
        add('[');
        int start = size;
        for (Object item : items) {
            if (size > start) {
                add(',');
            }
            value(item);
        }
        add(']');
    }

    private void quote(String string) {
        add('"');
        for (char letter : string.toCharArray()) {
            makeRoom(2);
            if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') {
                bytes[size++] = (byte) letter;
            } else if (letter == '"' || letter == '\\' || letter == '\n') {
                bytes[size++] = '\\';
                bytes[size++] = (byte) (letter == '\n' ? 'n' : letter);
            } else {
                text("\\u" + Integer.toHexString(0x10000 | letter).substring(1));
            }
        }
        add('"');
    }

    private void add(char letter) {
        makeRoom(1);
        bytes[size++] = (byte) letter;
    }

    private void makeRoom(int count) {
        if (size + count > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + count, 2 * bytes.length));
        }
    }
}
