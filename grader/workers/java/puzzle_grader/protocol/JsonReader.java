package puzzle_grader.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the judge's JSON, which is well formed ASCII with no blanks between its parts. Whole numbers are read as
 * longs, so 64 bits stay exact.
 */
public final class JsonReader {
    /** Any number of so many characters fits in a long. */
    private static final int LONGEST_SHORT_NUMBER = 18;

    private final byte[] text;
    private int at;

    JsonReader(byte[] text) {
        this.text = text;
    }

    public static Object read(String text) {
        return new JsonReader(text.getBytes(ISO_8859_1)).value();
    }

    /** Reads the text up to the next blank, and steps over the blank. */
    String word() {
        int start = at;
        while (text[at] != ' ') {
            at++;
        }
        return between(start, at++);
    }

    Object value() {
        return switch (text[at]) {
            case '{' -> object();
            case '[' -> array();
            case '"' -> string();
            case 't' -> constant("true", true);
            case 'f' -> constant("false", false);
            case 'n' -> constant("null", null);
            default -> number();
        };
    }

    private Object constant(String spelling, Object value) {
        at += spelling.length();
        return value;
    }

    private Message object() {
        Message fields = new Message();
        while (hasMoreBefore('}')) {
            String name = string();
            at++;
            fields.put(name, value());
        }
        return fields;
    }

    private List<Object> array() {
        List<Object> items = new ArrayList<>();
        while (hasMoreBefore(']')) {
            items.add(value());
        }
        return items;
    }

    /** Steps over a bracket or a comma, and returns whether another item follows. */
    private boolean hasMoreBefore(char end) {
        if (text[at++] == end) {
            return false;
        }
        boolean isEmpty = text[at] == end;
        if (isEmpty) {
            at++;
        }
        return !isEmpty;
    }

    private String string() {
        at++;
        String plain = plainText();
        if (text[at++] == '"') {
            return plain;
        }
        StringBuilder whole = new StringBuilder(plain);
        do {
            whole.append(escaped()).append(plainText());
        } while (text[at++] != '"');
        return whole.toString();
    }

    /** Reads up to the next quote or backslash. */
    private String plainText() {
        int start = at;
        while (text[at] != '"' && text[at] != '\\') {
            at++;
        }
        return between(start, at);
    }

    /** Reads what follows a backslash, and returns the character that it stands for. */
    private char escaped() {
        char letter = (char) text[at++];
        if (letter == 'u') {
            at += 4;
            return (char) Integer.parseInt(between(at - 4, at), 16);
        }
        int known = "bfnrt".indexOf(letter);
        return known < 0 ? letter : "\b\f\n\r\t".charAt(known);
    }

    private Object number() {
        int start = at;
        boolean isNegative = text[at] == '-';
        long magnitude = 0;
        for (at += isNegative ? 1 : 0; text[at] >= '0' && text[at] <= '9'; at++) {
            magnitude = 10 * magnitude + (text[at] - '0');
        }
        int endOfDigits = at;
        while (text[at] != ',' && text[at] != ']' && text[at] != '}') {
            at++;
        }
        if (at > endOfDigits) {
            return Double.valueOf(between(start, at));
        }
        if (at - start <= LONGEST_SHORT_NUMBER) {
            return isNegative ? -magnitude : magnitude;
        }
        BigInteger wide = new BigInteger(between(start, at));
        return wide.bitLength() < 64 ? (Object) wide.longValue() : wide;
    }

    private String between(int start, int end) {
        return new String(text, start, end - start, ISO_8859_1);
    }
}
