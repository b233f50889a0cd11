package puzzle_grader.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Makes, reads and fills arrays, collections and maps. The parts of a map are its keys and values in turn. */
@SuppressWarnings({"unchecked", "rawtypes"})
final class Containers {
    private Containers() {}

    /** Returns whether a value crosses as a copy. An object of a named class of the student's is a handle. */
    static boolean isCopied(Object value) {
        Class<?> type = value.getClass();
        boolean isContainer = value instanceof Collection || value instanceof Map;
        return type.isArray() || (isContainer && (!Project.isStudents(type) || type.isAnonymousClass()));
    }

    static long partCount(Object container) {
        if (container instanceof Map<?, ?> map) {
            return 2L * map.size();
        }
        return container instanceof Collection<?> items ? items.size() : Array.getLength(container);
    }

    /** Returns a new list of a container's parts. */
    static List<Object> partsOf(Object container) {
        if (container instanceof Collection<?> items) {
            return new ArrayList<>(items);
        }
        List<Object> parts = new ArrayList<>((int) partCount(container));
        if (container instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                parts.add(entry.getKey());
                parts.add(entry.getValue());
            }
        } else if (container instanceof Object[] array) {
            for (Object item : array) {
                parts.add(item);
            }
        } else {
            for (int index = 0, length = Array.getLength(container); index < length; index++) {
                parts.add(Array.get(container, index));
            }
        }
        return parts;
    }

    /** Returns whether a container's parts differ from an earlier list of them, which may be null. */
    static boolean hasChanged(Object container, List<Object> before) {
        try {
            if (before == null || partCount(container) != before.size()) {
                return true;
            }
            List<Object> now = partsOf(container);
            for (int index = 0; index < now.size(); index++) {
                if (!isSamePart(before.get(index), now.get(index))) {
                    return true;
                }
            }
            return false;
        } catch (ConcurrentModificationException staleView) {
            return false;
        }
    }

    /** Compares scalars by value and all else by identity, since `equals` could run the student's code. */
    static boolean isSamePart(Object one, Object other) {
        boolean isScalar = one instanceof Double || one instanceof Float || Scalars.isPlain(one);
        return one == other || (one != null && isScalar && one.equals(other));
    }

    /** Returns an empty container of a type, for a compound's parts. Returns null if the type is no such container. */
    static Object create(JavaType type, Compound compound) {
        Class<?> raw = type.raw;
        boolean isMapping = Compound.isMapping(compound.kind);
        if (raw.isArray()) {
            return isMapping ? null : Array.newInstance(raw.getComponentType(), compound.parts.size());
        }
        if (isMapping) {
            return createMap(type);
        }
        if (Compound.isSet(compound.kind) && raw.isAssignableFrom(LinkedHashSet.class)) {
            return new LinkedHashSet<>();
        }
        if (raw.isAssignableFrom(ArrayList.class)) {
            return compound.kind.equals("deque") && raw.isAssignableFrom(LinkedList.class) ? new LinkedList<>()
                                                                                           : new ArrayList<>();
        }
        if (raw.isAssignableFrom(LinkedList.class)) {
            return new LinkedList<>();
        }
        if (raw.isAssignableFrom(LinkedHashSet.class)) {
            return new LinkedHashSet<>();
        }
        if (raw.isAssignableFrom(TreeSet.class)) {
            return new TreeSet<>();
        }
        if (raw == Comparable.class) {
            return new ComparableList();
        }
        return raw == EnumSet.class ? EnumSet.noneOf((Class) type.argument(0).raw) : construct(raw, Collection.class);
    }

    /** Replaces a container's parts. An array must be of the right length. */
    static void fill(Object container, List<Object> parts) {
        if (container instanceof Collection items) {
            fillCollection(items, parts);
        } else if (container instanceof Map map) {
            map.clear();
            for (int index = 0; index < parts.size(); index += 2) {
                map.put(parts.get(index), parts.get(index + 1));
            }
        } else if (container instanceof Object[] array) {
            parts.toArray(array);
        } else {
            for (int index = 0; index < parts.size(); index++) {
                Array.set(container, index, parts.get(index));
            }
        }
    }

    private static void fillCollection(Collection<Object> items, List<Object> parts) {
        // A list from Arrays.asList can have its items replaced, but cannot be cleared.
        if (items instanceof List<Object> list && list.size() == parts.size()) {
            var slots = list.listIterator();
            for (Object part : parts) {
                slots.next();
                slots.set(part);
            }
        } else {
            items.clear();
            items.addAll(parts);
        }
    }

    private static Object createMap(JavaType type) {
        if (type.raw.isAssignableFrom(LinkedHashMap.class)) {
            return new LinkedHashMap<>();
        }
        if (type.raw.isAssignableFrom(TreeMap.class)) {
            return new TreeMap<>();
        }
        return type.raw == EnumMap.class ? new EnumMap(type.argument(0).raw) : construct(type.raw, Map.class);
    }

    private static Object construct(Class<?> type, Class<?> family) {
        if (!family.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) {
            return null;
        }
        try {
            return Reflection.invoke(type.getDeclaredConstructor(), null);
        } catch (NoSuchMethodException none) {
            return null;
        }
    }

    /** A list that is ordered as a Python tuple is, for a parameter such as T extends Comparable. */
    @SuppressWarnings("serial")
    private static final class ComparableList extends ArrayList<Object> implements Comparable<List<Object>> {
        @Override
        public int compareTo(List<Object> other) {
            for (int index = 0; index < Math.min(size(), other.size()); index++) {
                int order = ((Comparable) get(index)).compareTo(other.get(index));
                if (order != 0) {
                    return order;
                }
            }
            return size() - other.size();
        }
    }
}
