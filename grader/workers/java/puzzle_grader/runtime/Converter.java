package puzzle_grader.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Converts a decoded value to the Java type that the student's code takes. */
final class Converter {
    private final Session session;
    private final Codec codec;

    Converter(Session session, Codec codec) {
        this.session = session;
        this.codec = codec;
    }

    /** Returns the value as the type, or throws IllegalArgumentException if the type cannot hold it. */
    Object convert(Object value, JavaType type) {
        Class<?> raw = type.raw;
        if (raw == void.class) {
            return null;
        }
        if (value != null && value.getClass() == raw) {
            return value;
        }
        if (Optionals.isOptional(raw) && !raw.isInstance(value)) {
            return Optionals.wrap(convert(value, Optionals.valueType(type)), raw);
        }
        if (value == null) {
            return raw.isPrimitive() ? Reflection.zeroOf(raw) : null;
        }
        Class<?> boxed = Reflection.boxed(raw);
        Object converted;
        if (value instanceof Compound compound) {
            converted = convertCompound(compound, type);
        } else if (value instanceof CheckObject object) {
            converted = convertCheckObject(object, type);
        } else {
            converted = Scalars.convert(value, boxed);
        }
        if (!boxed.isInstance(converted)) {
            throw new IllegalArgumentException(
                    "it takes " + raw.getSimpleName() + ", and cannot be given " + describe(value));
        }
        return converted;
    }

    /** Makes a compound's container hold the parts that the judge has sent for it. */
    void refill(Compound shared) {
        Object container = shared.container;
        if (container.getClass().isArray() && Array.getLength(container) != shared.parts.size()) {
            codec.bind(shared, null, null);
            return;
        }
        try {
            fill(shared, container, shared.type);
        } catch (UnsupportedOperationException | IllegalArgumentException cannotHoldThem) {
            // The student's container stays as it is, and the check's is no longer tied to it.
            codec.bind(shared, null, null);
        }
    }

    /** Returns whether a type is made from a compound's parts, though it is no array, collection or map. */
    static boolean isBuiltFromParts(Class<?> type, Compound compound) {
        if (Compound.isMapping(compound.kind)) {
            return false;
        }
        int count = compound.parts.size();
        return type == Iterator.class || type == Stream.class
                || (count == 2 && type != Object.class && Map.Entry.class.isAssignableFrom(type)
                        && type.isAssignableFrom(AbstractMap.SimpleEntry.class))
                || (type.isRecord() && type.getRecordComponents().length == count);
    }

    private Object convertCompound(Compound compound, JavaType type) {
        boolean isShared = compound.id != Compound.NO_ID && compound.container != null;
        if (isShared && canReuse(compound, type)) {
            return compound.container;
        }
        boolean hasChanged = isShared && Containers.hasChanged(compound.container, compound.agreed);
        if (isShared) {
            compound.parts = currentParts(compound.container);
        }
        Object container = Containers.create(type, compound);
        if (container == null) {
            return isBuiltFromParts(type.raw, compound) ? buildFromParts(compound, type) : null;
        }
        // It is bound before it is filled, since it may hold itself.
        codec.bind(compound, container, type);
        fill(compound, container, type);
        if (hasChanged) {
            compound.agreed = null;
        }
        return container;
    }

    /** Returns whether the container that a compound already has will do for another parameter. */
    private static boolean canReuse(Compound compound, JavaType type) {
        if (!type.raw.isInstance(compound.container)) {
            return false;
        }
        for (int index = 0; index < 2; index++) {
            Class<?> held = compound.type.part(index).raw;
            if (held != Object.class && !type.part(index).raw.isAssignableFrom(held)) {
                return false;
            }
        }
        return true;
    }

    /** Returns a container's parts as decoded values, so that they can be converted to another type. */
    private List<Object> currentParts(Object container) {
        List<Object> parts = Containers.partsOf(container);
        for (int index = 0; index < parts.size(); index++) {
            Compound inner = codec.compoundOf(parts.get(index));
            if (inner != null) {
                parts.set(index, inner);
            }
        }
        return parts;
    }

    private void fill(Compound compound, Object container, JavaType type) {
        Containers.fill(container, convertParts(compound, type));
        if (compound.id != Compound.NO_ID) {
            compound.agreed = Containers.partsOf(container);
        }
    }

    private List<Object> convertParts(Compound compound, JavaType type) {
        JavaType[] types = {type.part(0), type.part(1)};
        if (types[0].raw == Comparable.class && !Compound.isMapping(compound.kind)) {
            types[0] = types[1] = commonNumberType(compound.parts, types[0]);
        }
        List<Object> converted = new ArrayList<>(compound.parts.size());
        for (Object part : compound.parts) {
            converted.add(convert(part, types[converted.size() % 2]));
        }
        return converted;
    }

    /** Returns one class that holds all of a list's numbers, since Java compares only numbers of one class. */
    private static JavaType commonNumberType(List<Object> parts, JavaType otherwise) {
        List<Class<?>> narrowestFirst = List.of(Integer.class, Long.class, BigInteger.class, Double.class);
        int widest = 0;
        for (Object part : parts) {
            int place = part == null ? -1 : narrowestFirst.indexOf(Scalars.convert(part, Object.class).getClass());
            if (place < 0) {
                return otherwise;
            }
            widest = Math.max(widest, place);
        }
        return JavaType.of(narrowestFirst.get(widest));
    }

    private Object buildFromParts(Compound compound, JavaType type) {
        if (type.raw == Iterator.class) {
            return convertParts(compound, type).iterator();
        }
        if (type.raw == Stream.class) {
            return convertParts(compound, type).stream();
        }
        List<Object> parts = compound.parts;
        if (!type.raw.isRecord()) {
            return new AbstractMap.SimpleEntry<>(
                    convert(parts.get(0), type.argument(0)), convert(parts.get(1), type.argument(1)));
        }
        RecordComponent[] components = type.raw.getRecordComponents();
        Class<?>[] classes = new Class<?>[components.length];
        Object[] arguments = new Object[components.length];
        for (int index = 0; index < components.length; index++) {
            classes[index] = components[index].getType();
            arguments[index] = convert(parts.get(index), type.resolve(components[index].getGenericType()));
        }
        try {
            return Reflection.invoke(type.raw.getDeclaredConstructor(classes), null, arguments);
        } catch (NoSuchMethodException impossible) {
            throw new IllegalStateException("a record has no canonical constructor", impossible);
        }
    }

    private Object convertCheckObject(CheckObject object, JavaType type) {
        Object member = object.member() == null ? null : studentsMember(object, type.raw);
        if (member != null) {
            session.callbacks.remember(member, object.number());
            return member;
        }
        return object.base() == null ? session.callbacks.implement(object, type) : convert(object.base(), type);
    }

    /** Returns the constant of the student's enum that has the name of the check's member, or null. */
    private Object studentsMember(CheckObject object, Class<?> wanted) {
        Class<?> type = wanted.isEnum() ? wanted : session.project.enumNamed(object.className());
        if (type == null || !wanted.isAssignableFrom(type)) {
            return null;
        }
        Object found = null;
        for (Object constant : type.getEnumConstants()) {
            String name = ((Enum<?>) constant).name();
            if (name.equals(object.member()) || (found == null && Names.match(name, object.member()))) {
                found = constant;
            }
        }
        return found;
    }

    private static String describe(Object value) {
        if (value instanceof Compound compound) {
            return "a " + compound.kind;
        }
        if (value instanceof CheckObject object) {
            return object.member() == null ? "a " + object.className() : object.className() + "." + object.member();
        }
        return Scalars.convert(value, Object.class).getClass().getSimpleName();
    }
}
