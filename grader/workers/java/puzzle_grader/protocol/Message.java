package puzzle_grader.protocol;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A JSON object, with its fields read by type. */
@SuppressWarnings({"serial", "unchecked"})
public final class Message extends LinkedHashMap<String, Object> {
    public static Message of(Object object) {
        Message message = new Message();
        message.putAll((Map<String, Object>) object);
        return message;
    }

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

    public boolean is(String name) {
        return Boolean.TRUE.equals(get(name));
    }

    public <T> List<T> list(String name) {
        return (List<T>) getOrDefault(name, List.of());
    }

    public <T> Map<String, T> map(String name) {
        return (Map<String, T>) getOrDefault(name, Map.of());
    }
}
