package puzzle_grader.protocol;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A JSON object, with its fields read by type. A list or a map that is absent or null reads as empty. */
@SuppressWarnings({"serial", "unchecked"})
public final class Message extends LinkedHashMap<String, Object> {
    public Message with(String name, Object value) {
        put(name, value);
        return this;
    }

    public String text(String name) {
        return (String) get(name);
    }

    public double number(String name) {
        return ((Number) get(name)).doubleValue();
    }

    public int integer(String name) {
        return ((Number) get(name)).intValue();
    }

    public boolean is(String name) {
        return Boolean.TRUE.equals(get(name));
    }

    public Message message(String name) {
        return (Message) get(name);
    }

    public <T> List<T> list(String name) {
        return get(name) == null ? List.of() : (List<T>) get(name);
    }

    public <T> Map<String, T> map(String name) {
        return get(name) == null ? Map.of() : (Map<String, T>) get(name);
    }
}
