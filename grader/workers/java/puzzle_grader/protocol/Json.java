package puzzle_grader.protocol;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads and writes JSON, which the JDK cannot. Whole numbers are read as longs, so 64 bits stay exact. */
public final class Json {
    private final String text;
    private int at;
    /** The place of the next backslash, or the end of the text. It is kept so that no text is searched twice. */
    private int nextEscape = -1;

    private Json(String text) {
        this.text = text;
    }

    /** Reads what the judge wrote, which is well formed and has no blanks between its parts. */
    public static Object read(String text) {
        return new Json(text).value();
    }

    public static String write(Object value) {
        StringBuilder out = new StringBuilder();
        write(value, out);
        return out.toString();
    }

    static void write(Object value, StringBuilder out) {
        String separator = "";
        if (value instanceof Integer || value instanceof Long) {
            out.append(((Number) value).longValue());
        } else if (value instanceof String string) {
            quote(string, out);
        } else if (value instanceof Map<?, ?> map) {
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                quote((String) entry.getKey(), out.append(separator));
                write(entry.getValue(), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else if (value instanceof Iterable<?> items) {
            out.append('[');
            for (Object item : items) {
                write(item, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else {
            out.append(value);
        }
    }

    private static void quote(String string, StringBuilder out) {
        out.append('"');
        for (char letter : string.toCharArray()) {
            if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') {
                out.append(letter);
            } else if (letter == '"' || letter == '\\') {
                out.append('\\').append(letter);
            } else if (letter == '\n') {
                out.append("\\n");
            } else {
                out.append("\\u").append(Integer.toHexString(0x10000 | letter), 1, 5);
            }
        }
        out.append('"');
    }

    private Object value() {
        return switch (text.charAt(at)) {
            case '{' -> object();
            case '[' -> array();
            case '"' -> string();
            case 't' -> word("true", true);
            case 'f' -> word("false", false);
            case 'n' -> word("null", null);
            default -> number();
        };
    }

    private Object word(String spelling, Object value) {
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
        if (text.charAt(at++) == end) {
            return false;
        }
        boolean isEmpty = text.charAt(at) == end;
        if (isEmpty) {
            at++;
        }
        return !isEmpty;
    }

    private String string() {
        StringBuilder unescaped = null;
        int quote = text.indexOf('"', ++at);
        while (findEscape() < quote) {
            unescaped = unescaped == null ? new StringBuilder() : unescaped;
            unescaped.append(text, at, nextEscape).append(escape());
            quote = quote < at ? text.indexOf('"', at) : quote;
        }
        String rest = text.substring(at, quote);
        at = quote + 1;
        return unescaped == null ? rest : unescaped.append(rest).toString();
    }

    private int findEscape() {
        if (nextEscape < at) {
            int found = text.indexOf('\\', at);
            nextEscape = found < 0 ? text.length() : found;
        }
        return nextEscape;
    }

    /** Steps past the next escape, and returns the character that it stands for. */
    private char escape() {
        char letter = text.charAt(nextEscape + 1);
        at = nextEscape + 2;
        if (letter == 'u') {
            return (char) Integer.parseInt(text, at, at += 4, 16);
        }
        int known = "bfnrt".indexOf(letter);
        return known < 0 ? letter : "\b\f\n\r\t".charAt(known);
    }

    private Object number() {
        int start = at;
        boolean isWhole = true;
        for (char letter; (letter = text.charAt(at)) != ',' && letter != ']' && letter != '}'; at++) {
            isWhole &= letter == '-' || (letter >= '0' && letter <= '9');
        }
        if (!isWhole) {
            return Double.valueOf(text.substring(start, at));
        }
        if (at - start < 19) {
            return Long.parseLong(text, start, at, 10);
        }
        BigInteger wide = new BigInteger(text.substring(start, at));
        return wide.bitLength() < 64 ? (Object) wide.longValue() : wide;
    }
}
