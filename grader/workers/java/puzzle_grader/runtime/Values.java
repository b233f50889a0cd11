package puzzle_grader.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Message;

/** Values as they cross to the judge: plain data as itself, anything else as a numbered handle. */
final class Values {
    private static final int MOST_DEPTH = 20;
    private static final int MOST_VALUES = 200_000;
    private static final int LONGEST_TEXT = 200_000;
    private static final int WIDEST_INTEGER = 2048;

    private final Project project;
    private final List<Object> objects = new ArrayList<>();
    private final Map<Object, Integer> numbers = new IdentityHashMap<>();
    /** The judge knows an object made in this request only by its call's place, below zero. */
    private final Map<Integer, Object> made = new HashMap<>();
    private int room;

    Values(Project project) {
        this.project = project;
    }

    Object object(Object number) {
        int index = ((Number) number).intValue();
        return index >= 0 ? objects.get(index) : made.get(-1 - index);
    }

    int newlyMade(int place, Object value) {
        made.put(place, value);
        return number(value);
    }

    int number(Object value) {
        Integer known = numbers.putIfAbsent(value, objects.size());
        if (known == null) {
            objects.add(value);
        }
        return known == null ? objects.size() - 1 : known;
    }

    Message handle(Object value) {
        Class<?> type = value instanceof Class<?> itself ? itself : value.getClass();
        while (type.getSimpleName().isEmpty()) {
            type = type.getSuperclass();
        }
        return new Message().with("handle", number(value)).with("class", type.getSimpleName());
    }

    static boolean isPlain(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return Double.isFinite(((Number) value).doubleValue());
        }
        return value == null || value instanceof Integer || value instanceof Long || value instanceof Boolean
                || value instanceof Short || value instanceof Byte || value instanceof Character
                || (value instanceof String text && text.length() <= LONGEST_TEXT)
                || (value.getClass() == BigInteger.class && ((BigInteger) value).bitLength() <= WIDEST_INTEGER);
    }

    static Object plain(Object value) {
        return value instanceof Character ? value.toString() : value;
    }

    /** Lists an array or one of the JDK's collections. Anything else gives null. */
    static List<Object> itemsOf(Object value) {
        if (value instanceof Object[] array) {
            return Arrays.asList(array);
        }
        if (value instanceof Collection<?> items && value.getClass().getClassLoader() == null) {
            return new ArrayList<>(items);
        }
        if (!value.getClass().isArray()) {
            return null;
        }
        Object[] boxed = new Object[Math.min(Array.getLength(value), MOST_VALUES)];
        for (int index = 0; index < boxed.length; index++) {
            boxed[index] = Array.get(value, index);
        }
        return Arrays.asList(boxed);
    }

    Object encode(Object value) {
        room = MOST_VALUES;
        return encode(value, 0);
    }

    /** Makes the judge's value into one of the type that the student's code takes. */
    Object decode(Object data, Type wanted) {
        Class<?> type = erased(wanted);
        if (type == void.class || (data == null && !type.isPrimitive())) {
            return null;
        }
        Object value = data == null ? zeroOf(type) : converted(data, wanted, type);
        Class<?> boxed = type.isPrimitive() ? zeroOf(type).getClass() : type;
        if (!boxed.isInstance(value)) {
            throw new IllegalArgumentException(
                    "it takes " + type.getSimpleName() + ", and cannot be given " + value.getClass().getSimpleName());
        }
        return value;
    }

    /** Makes an array or a list hold what a stand-in left in the judge's copy of it. */
    @SuppressWarnings("unchecked")
    void refill(Object target, List<?> items) {
        for (int index = 0; index < items.size(); index++) {
            if (target instanceof List<?> list) {
                ((List<Object>) list).set(index, decode(items.get(index), Object.class));
            } else {
                Array.set(target, index, decode(items.get(index), target.getClass().getComponentType()));
            }
        }
    }

    private Object encode(Object value, int depth) {
        if (isPlain(value)) {
            return plain(value);
        }
        boolean isMap = value instanceof Map && !project.isStudents(value.getClass());
        List<Object> items = isMap ? pairsOf((Map<?, ?>) value) : itemsOf(value);
        if (items == null || depth >= MOST_DEPTH || items.size() >= room) {
            return handle(value);
        }
        room -= items.size();
        List<Object> encoded = new ArrayList<>(items.size());
        for (Object item : items) {
            encoded.add(encode(item, depth + 1));
        }
        return isMap ? new Message().with("pairs", encoded) : encoded;
    }

    private static List<Object> pairsOf(Map<?, ?> map) {
        List<Object> pairs = new ArrayList<>();
        map.forEach((key, item) -> pairs.add(new Object[] {key, item}));
        return pairs;
    }

    private Object converted(Object data, Type wanted, Class<?> type) {
        if (data instanceof List<?> items) {
            return sequence(items, wanted, type);
        }
        if (data instanceof Map<?, ?> map) {
            return map.containsKey("handle") ? object(map.get("handle")) : mapping((List<?>) map.get("pairs"), wanted);
        }
        if (data instanceof String text && text.length() == 1 && (type == char.class || type == Character.class)) {
            return text.charAt(0);
        }
        return data instanceof Number number ? number(number, type) : data;
    }

    private static Object zeroOf(Class<?> primitive) {
        return Array.get(Array.newInstance(primitive, 1), 0);
    }

    private Object sequence(List<?> items, Type wanted, Class<?> type) {
        if (type.isArray()) {
            Type part = wanted instanceof GenericArrayType array ? array.getGenericComponentType()
                                                                 : type.getComponentType();
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, decode(items.get(index), part));
            }
            return array;
        }
        Collection<Object> filled = type.isAssignableFrom(ArrayList.class) ? new ArrayList<>()
                : type.isAssignableFrom(LinkedList.class) ? new LinkedList<>()
                : type == ArrayDeque.class ? new ArrayDeque<>() : new LinkedHashSet<>();
        for (Object item : items) {
            filled.add(decode(item, typeArgument(wanted, 0)));
        }
        return filled;
    }

    private Object mapping(List<?> pairs, Type wanted) {
        Map<Object, Object> filled = new LinkedHashMap<>();
        for (Object each : pairs) {
            List<?> pair = (List<?>) each;
            filled.put(decode(pair.get(0), typeArgument(wanted, 0)), decode(pair.get(1), typeArgument(wanted, 1)));
        }
        return filled;
    }

    /** A number that is too wide is cut down, as a cast would, and the check then sees the loss. */
    private static Object number(Number number, Class<?> type) {
        if (type == double.class || type == Double.class) {
            return number.doubleValue();
        }
        if (type == float.class || type == Float.class) {
            return number.floatValue();
        }
        if (number instanceof Double) {
            return number;
        }
        if (type == long.class || type == Long.class) {
            return number.longValue();
        }
        if (type == short.class || type == Short.class) {
            return number.shortValue();
        }
        if (type == BigInteger.class) {
            return new BigInteger(number.toString());
        }
        boolean isSmall = number instanceof Long && number.longValue() == number.intValue();
        return type == int.class || type == Integer.class || isSmall ? (Object) number.intValue() : number;
    }

    private static Type typeArgument(Type type, int index) {
        return type instanceof ParameterizedType generic && index < generic.getActualTypeArguments().length
                ? generic.getActualTypeArguments()[index] : Object.class;
    }

    private static Class<?> erased(Type type) {
        return type instanceof Class<?> plain ? plain
                : type instanceof ParameterizedType generic ? erased(generic.getRawType())
                : type instanceof GenericArrayType array ? erased(array.getGenericComponentType()).arrayType()
                : type instanceof TypeVariable<?> variable ? erased(variable.getBounds()[0])
                : erased(((WildcardType) type).getUpperBounds()[0]);
    }
}
