package puzzle_grader.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import puzzle_grader.protocol.JsonWriter;
import puzzle_grader.protocol.Message;

/** Encodes one Java value for the judge, within the limits on size and depth. */
final class Encoder {
    /** How containers are encoded. */
    enum Form {
        /** With ids, so that one that is shared or holds itself stays so. */
        SHARED,
        /** As tuples and frozensets, since Python needs that of a key or of a set's item. */
        HASHABLE,
        /** As tuples, with the items of a set or a map sorted. */
        COUNTABLE
    }

    /** A value is past the limit on size or on depth. */
    @SuppressWarnings("serial")
    static final class TooLarge extends RuntimeException {
        TooLarge() {
            super(null, null, false, false);
        }
    }

    // These are the limits and the estimates in contract/values.py.
    private static final int MOST_DEPTH = 100;
    private static final long MOST_BYTES = 12_000_000;
    private static final int ITEM_BYTES = 10;
    private static final int KIND_BYTES = 40;

    private final Session session;
    private final Codec codec;
    private final List<Compound> added = new ArrayList<>();
    private long bytes;
    private int depth;

    Encoder(Session session, Codec codec) {
        this.session = session;
        this.codec = codec;
    }

    /** Returns the containers that this encoder has assigned ids to. */
    List<Compound> added() {
        return added;
    }

    Object encode(Object value, Form form) {
        if (value instanceof Integer) {
            return value;
        }
        count(Scalars.extraBytes(value));
        if (Scalars.isPlain(value) || value instanceof String) {
            return Scalars.plain(value);
        }
        count(KIND_BYTES);
        Integer checkNumber = session.callbacks.numberOf(value);
        if (checkNumber != null) {
            return new Message().with("kind", "callback").with("number", checkNumber);
        }
        if (Containers.isCopied(value) || codec.compoundOf(value) != null) {
            return container(value, form);
        }
        if (!Project.isStudents(value.getClass())) {
            if (value instanceof Map.Entry<?, ?> entry) {
                return fixed("tuple", parts("tuple", Arrays.asList(entry.getKey(), entry.getValue()), form));
            }
            if (Optionals.isOptional(value.getClass())) {
                return parts("tuple", Arrays.asList(new Object[] {Optionals.unwrap(value)}), form).get(0);
            }
            Object scalar = Scalars.encode(value);
            if (scalar != null) {
                return scalar;
            }
        }
        count(KIND_BYTES);
        return session.handles.export(value);
    }

    /** Encodes what a shared container holds now. */
    Message contents(Compound shared) {
        List<Object> now = partsOf(shared.container);
        shared.agreed = now;
        return new Message()
                .with("kind", shared.kind)
                .with("id", shared.id)
                .with("parts", parts(shared.kind, now, Form.SHARED));
    }

    static Message fixed(String kind, List<?> parts) {
        return new Message().with("kind", kind).with("parts", parts);
    }

    private Object container(Object value, Form form) {
        if (form != Form.SHARED) {
            return frozen(value, form);
        }
        Compound known = codec.compoundOf(value);
        if (known == null) {
            Compound shared = codec.share(value, kindOf(value));
            added.add(shared);
            return contents(shared);
        }
        if (known.id != Compound.NO_ID) {
            return new Message().with("kind", "same").with("id", known.id);
        }
        // What came as a tuple goes back as one.
        return fixed(known.kind, parts(known.kind, partsOf(value), form));
    }

    private Message frozen(Object value, Form form) {
        List<Object> encoded = parts("tuple", partsOf(value), form);
        if (value instanceof Map) {
            List<Object> pairs = new ArrayList<>();
            for (int index = 0; index < encoded.size(); index += 2) {
                pairs.add(fixed("tuple", encoded.subList(index, index + 2)));
            }
            encoded = pairs;
        }
        boolean isUnordered = value instanceof Map || value instanceof Set;
        if (isUnordered && form == Form.COUNTABLE) {
            encoded.sort(Comparator.comparing(JsonWriter::write));
        }
        return fixed(isUnordered && form == Form.HASHABLE ? "frozenset" : "tuple", encoded);
    }

    private List<Object> parts(String kind, List<Object> parts, Form form) {
        if (++depth > MOST_DEPTH) {
            throw new TooLarge();
        }
        boolean isSet = Compound.isSet(kind);
        boolean isMapping = Compound.isMapping(kind);
        boolean isBytes = kind.equals("bytearray");
        List<Object> encoded = new ArrayList<>(parts.size());
        for (Object part : parts) {
            boolean isKey = isSet || (isMapping && encoded.size() % 2 == 0);
            Object value = isBytes && part instanceof Byte signed ? (Object) Byte.toUnsignedInt(signed) : part;
            encoded.add(encode(value, isKey ? Form.HASHABLE : form));
        }
        depth--;
        return encoded;
    }

    /** Lists a container's parts. Its size is counted first, so that a huge one is never copied. */
    private List<Object> partsOf(Object container) {
        count(ITEM_BYTES * Containers.partCount(container));
        return Containers.partsOf(container);
    }

    private void count(long size) {
        bytes += size;
        if (bytes > MOST_BYTES) {
            throw new TooLarge();
        }
    }

    private static String kindOf(Object container) {
        if (container instanceof Map) {
            return "dict";
        }
        if (container instanceof Set) {
            return "set";
        }
        return container instanceof Deque && !(container instanceof List) ? "deque" : "list";
    }
}
