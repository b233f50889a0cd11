package puzzle_grader.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import puzzle_grader.protocol.Message;

/** Reads the graph of objects behind a value, by reflection. The JDK's classes show only their items. */
final class Graph {
    private static final int MOST_VALUES = 100_000;

    private final Session session;
    private final Fields layouts;
    private final Map<Class<?>, List<String>> lineages = new HashMap<>();
    private final Map<Object, Object> seen = new IdentityHashMap<>();
    private final List<Object> queue = new ArrayList<>();

    Graph(Session session) {
        this.session = session;
        layouts = session.project.fields();
    }

    /** Describes each object that can be reached from the root, the root first. */
    List<Object> from(Object root) {
        return from(root, MOST_VALUES);
    }

    /** Objects, fields and items each take one of `room`. Once that is used up, objects look empty. */
    List<Object> from(Object root, int room) {
        List<Object> described = new ArrayList<>();
        link(root);
        for (int index = 0; index < queue.size(); index++) {
            Object value = queue.get(index);
            Class<?> type = value == root && value instanceof Class<?> itself ? itself : value.getClass();
            Message fields = new Message();
            List<String> open = new ArrayList<>();
            List<String> fixed = new ArrayList<>();
            for (Map.Entry<String, Object> field : (room > 0 ? fieldsOf(value) : Map.<String, Object>of()).entrySet()) {
                fields.put(field.getKey(), link(field.getValue()));
                int modifiers = layouts.of(type).get(field.getKey()).getModifiers();
                if ((modifiers & (Modifier.PRIVATE | Modifier.STATIC)) == 0) {
                    open.add(field.getKey());
                    if (Modifier.isFinal(modifiers)) {
                        fixed.add(field.getKey());
                    }
                }
            }
            List<Object> items = new ArrayList<>();
            for (Object item : contents(value)) {
                if (items.size() < room) {
                    items.add(link(item));
                }
            }
            room -= items.size() + fields.size() + 1;
            List<String> lineage = lineages.computeIfAbsent(type, Reflection::lineage);
            described.add(List.of(session.handles.number(value), kindOf(value), lineage, fields, open, items, fixed));
        }
        return described;
    }

    /** Returns an object's own fields, and then the data that it shares with its class. */
    Map<String, Object> fieldsOf(Object value) {
        Map<String, Object> fields = new LinkedHashMap<>();
        boolean isClass = value instanceof Class;
        boolean isRoot = queue.isEmpty() || value == queue.get(0);
        Class<?> type = isClass && isRoot ? (Class<?>) value : value.getClass();
        for (Map.Entry<String, Field> entry : layouts.of(type).entrySet()) {
            try {
                if (!isClass || Modifier.isStatic(entry.getValue().getModifiers())) {
                    fields.put(entry.getKey(), entry.getValue().get(value));
                }
            } catch (IllegalAccessException refused) {
                throw new IllegalStateException(refused);
            }
        }
        return fields;
    }

    void assign(Object subject, String name, Object data) throws IllegalAccessException {
        Class<?> type = Reflection.classOf(subject);
        Field field = layouts.of(type).get(name);
        Codec codec = new Codec(session);
        field.set(subject, codec.convert(codec.decode(data), JavaType.of(type).resolve(field.getGenericType())));
    }

    private Object link(Object value) {
        if (Scalars.isPlain(value)) {
            return Scalars.plain(value);
        }
        if (seen.put(value, value) == null) {
            queue.add(value);
        }
        return List.of(session.handles.number(value));
    }

    private static Collection<?> contents(Object value) {
        if (kindOf(value).equals("object")) {
            return List.of();
        }
        if (value instanceof Map<?, ?> map) {
            return map.values();
        }
        if (value instanceof Collection<?> items) {
            return items;
        }
        List<Object> slots = new ArrayList<>();
        for (int index = 0; index < Math.min(Array.getLength(value), MOST_VALUES); index++) {
            slots.add(Array.get(value, index));
        }
        return slots;
    }

    /** Returns an object's kind. A student's class is a container only if it extends a concrete one of the JDK's. */
    private static String kindOf(Object value) {
        Class<?> base = value.getClass();
        while (base.getClassLoader() != null && !base.isArray()) {
            base = base.getSuperclass();
        }
        if (base.isArray()) {
            return "array";
        }
        if (Modifier.isAbstract(base.getModifiers()) || base == Object.class) {
            return "object";
        }
        return value instanceof Queue ? "deque"
                : value instanceof List ? "array"
                : value instanceof Set ? "set"
                : value instanceof Map ? "map" : "object";
    }
}
