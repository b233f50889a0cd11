package puzzle_grader.runtime;

import java.lang.reflect.Executable;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses the overload that fits some decoded values best, and converts the values for it. */
final class Overloads {
    // The cost of passing a value to a parameter. The overload with the lowest sum is chosen.
    private static final long EXACT = 0;
    private static final long WIDER = 1;
    private static final long LOOSE = 2;
    private static final long LOSSY = 1_000;
    private static final long IMPOSSIBLE = 1_000_000;

    private final JavaType owner;
    private final List<Object> values;

    Overloads(Class<?> owner, List<Object> values) {
        this.owner = JavaType.of(owner);
        this.values = values;
    }

    /** Returns the best of the candidates that take this many values, or null. Of equal ones, the first wins. */
    <T extends Executable> T choose(List<T> candidates) {
        T best = null;
        for (T candidate : candidates) {
            int count = candidate.getParameterCount();
            boolean hasRoom = count == values.size() || (candidate.isVarArgs() && values.size() >= count - 1);
            if (hasRoom && (best == null || cost(candidate) < cost(best))) {
                best = candidate;
            }
        }
        return best;
    }

    /** Returns whether a method can be called with the values at all. */
    boolean fits(Executable target) {
        return cost(target) < IMPOSSIBLE;
    }

    Object[] arguments(Executable target, Codec codec) {
        Object[] arguments = new Object[target.getParameterCount()];
        if (arguments.length > 0) {
            List<JavaType> types = parameterTypes(target);
            List<Object> placed = placed(target, types);
            for (int index = 0; index < arguments.length; index++) {
                arguments[index] = codec.convert(placed.get(index), types.get(index));
            }
        }
        return arguments;
    }

    private List<JavaType> parameterTypes(Executable target) {
        Type[] generic = target.getGenericParameterTypes();
        // The generic types leave out what the compiler adds, such as an inner class's outer object.
        Type[] written = generic.length == target.getParameterCount() ? generic : target.getParameterTypes();
        List<JavaType> types = new ArrayList<>(written.length);
        for (Type type : written) {
            types.add(owner.resolve(type));
        }
        return types;
    }

    /** Returns one value for each parameter. The values for a varargs parameter are gathered into one. */
    private List<Object> placed(Executable target, List<JavaType> types) {
        int last = types.size() - 1;
        if (!target.isVarArgs()
                || (values.size() == types.size() && cost(values.get(last), types.get(last)) < IMPOSSIBLE)) {
            return values;
        }
        List<Object> placed = new ArrayList<>(values.subList(0, last));
        placed.add(new Compound("tuple", Compound.NO_ID, values.subList(last, values.size())));
        return placed;
    }

    private long cost(Executable target) {
        List<JavaType> types = parameterTypes(target);
        List<Object> placed = placed(target, types);
        long sum = placed == values ? EXACT : LOOSE;
        for (int index = 0; index < types.size(); index++) {
            sum += cost(placed.get(index), types.get(index));
        }
        return sum;
    }

    private static long cost(Object value, JavaType type) {
        if (value == null) {
            return type.raw.isPrimitive() ? LOSSY : EXACT;
        }
        if (type.raw == Object.class) {
            return LOOSE;
        }
        if (Optionals.isOptional(type.raw)) {
            return LOOSE + cost(value, Optionals.valueType(type));
        }
        if (value instanceof Compound compound) {
            return compoundCost(compound, type);
        }
        if (value instanceof CheckObject object) {
            if (object.member() != null && type.raw.isEnum()) {
                return Names.match(object.className(), type.raw.getSimpleName()) ? EXACT : WIDER;
            }
            if (object.base() != null) {
                return LOOSE + cost(object.base(), type);
            }
            return type.raw.isInterface() ? WIDER : IMPOSSIBLE;
        }
        return scalarCost(value, Reflection.boxed(type.raw));
    }

    private static long compoundCost(Compound compound, JavaType type) {
        Class<?> raw = type.raw;
        boolean holdsParts = Compound.isMapping(compound.kind)
                ? Map.class.isAssignableFrom(raw)
                : raw.isArray() || raw == Iterable.class || Collection.class.isAssignableFrom(raw);
        if (!holdsParts) {
            return raw == Comparable.class || Converter.isBuiltFromParts(raw, compound) ? LOOSE : IMPOSSIBLE;
        }
        JavaType[] types = {type.part(0), type.part(1)};
        long worst = EXACT;
        for (int index = 0; index < compound.parts.size(); index++) {
            worst = Math.max(worst, cost(compound.parts.get(index), types[index % 2]));
        }
        return Compound.isSet(compound.kind) == Set.class.isAssignableFrom(raw) ? worst : worst + LOOSE;
    }

    private static long scalarCost(Object value, Class<?> type) {
        Object converted = Scalars.convert(value, type);
        if (!type.isInstance(converted)) {
            return IMPOSSIBLE;
        }
        if (Scalars.convert(value, Object.class).getClass() == type) {
            return EXACT;
        }
        if (converted == value || !(value instanceof Number number)) {
            return WIDER;
        }
        if (!Double.isFinite(((Number) converted).doubleValue())) {
            return Double.isFinite(number.doubleValue()) ? LOSSY : LOOSE;
        }
        if (new BigDecimal(converted.toString()).compareTo(new BigDecimal(number.toString())) != 0) {
            return LOSSY;
        }
        return type == Long.class ? WIDER : LOOSE;
    }
}
