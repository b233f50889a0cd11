package puzzle_grader.runtime;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Optional and its three primitive forms, which cross as their value or as None. */
final class Optionals {
    private Optionals() {}

    static boolean isOptional(Class<?> type) {
        return type.getName().startsWith("java.util.Optional");
    }

    /** Returns the type of the value in an optional of this type. */
    static JavaType valueType(JavaType type) {
        if (type.raw == OptionalInt.class) {
            return JavaType.of(Integer.class);
        }
        if (type.raw == OptionalLong.class) {
            return JavaType.of(Long.class);
        }
        return type.raw == OptionalDouble.class ? JavaType.of(Double.class) : type.argument(0);
    }

    static Object wrap(Object value, Class<?> type) {
        if (type == OptionalInt.class) {
            return value == null ? OptionalInt.empty() : OptionalInt.of((Integer) value);
        }
        if (type == OptionalLong.class) {
            return value == null ? OptionalLong.empty() : OptionalLong.of((Long) value);
        }
        if (type == OptionalDouble.class) {
            return value == null ? OptionalDouble.empty() : OptionalDouble.of((Double) value);
        }
        return Optional.ofNullable(value);
    }

    static Object unwrap(Object optional) {
        if (optional instanceof OptionalInt number) {
            return number.isPresent() ? number.getAsInt() : null;
        }
        if (optional instanceof OptionalLong number) {
            return number.isPresent() ? number.getAsLong() : null;
        }
        if (optional instanceof OptionalDouble number) {
            return number.isPresent() ? number.getAsDouble() : null;
        }
        return ((Optional<?>) optional).orElse(null);
    }
}
