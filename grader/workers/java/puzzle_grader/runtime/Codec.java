package puzzle_grader.runtime;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Message;

/**
 * Decodes and encodes values, and remembers the containers that have crossed. contract/values.py is the other side.
 *
 * <p>A value from the judge is first decoded, to a scalar, a Compound, a CheckObject or one of the student's objects.
 * It is converted to a Java type later, once an overload has been chosen.
 */
final class Codec {
    private static final Message OVERSIZE = new Message().with("kind", "oversize");
    private static final int MOST_IN_A_RANGE = 1_000_000;

    private final Session session;
    private final Map<Long, Compound> byId = new LinkedHashMap<>();
    private final Map<Object, Compound> byContainer = new IdentityHashMap<>(4);
    /** The judge's ids are even, and the worker's are odd. */
    private long nextId = 1;

    Codec(Session session) {
        this.session = session;
    }

    Object decode(Object data) {
        if (data instanceof List<?> items) {
            return new Compound("list", Compound.NO_ID, decodeAll(items));
        }
        if (!(data instanceof Message value)) {
            return data;
        }
        return switch (value.text("kind")) {
            case "object" -> session.handles.object(value.integer("number"));
            case "callback" -> new CheckObject(value.integer("number"), value.text("name"), value.text("member"),
                    value.list("operators"), decode(value.get("base")));
            case "error" -> session.callbacks.exception(value);
            case "same" -> byId.get(idOf(value));
            case "list", "set", "deque", "bytearray", "dict", "Counter", "OrderedDict", "defaultdict" ->
                    decodeContainer(value);
            case "tuple", "values", "items" -> new Compound("tuple", Compound.NO_ID, decodeParts(value));
            case "frozenset", "keys" -> new Compound("frozenset", Compound.NO_ID, decodeParts(value));
            case "NotImplemented" -> null;
            case "numpy number" -> decode(value.list("parts").get(1));
            case "range" -> decodeRange(value.list("parts"));
            default -> Scalars.decode(value);
        };
    }

    List<Object> decodeAll(List<?> items) {
        List<Object> decoded = new ArrayList<>(items.size());
        for (Object item : items) {
            decoded.add(decode(item));
        }
        return decoded;
    }

    /** Converts a decoded value to the type that the student's code takes. */
    Object convert(Object decoded, JavaType type) {
        return new Converter(session, this).convert(decoded, type);
    }

    /** Encodes a value, and goes on sharing its containers. Returns the oversize mark if it is past the limits. */
    Object encode(Object value) {
        return encode(value, true);
    }

    /** Encodes a value as it is now. The containers that are new to the judge are not followed any further. */
    Object encodeCopy(Object value) {
        return encode(value, false);
    }

    List<Object> encodeAll(Object[] values) {
        List<Object> encoded = new ArrayList<>(values.length);
        for (Object value : values) {
            encoded.add(encode(value));
        }
        return encoded;
    }

    /** Encodes a value so that equal values have equal encodings, which can be counted. */
    Object encodeOutcome(Object value) {
        try {
            return new Encoder(session, this).encode(value, Encoder.Form.COUNTABLE);
        } catch (Encoder.TooLarge tooLarge) {
            return OVERSIZE;
        }
    }

    static boolean isOversize(Object encoded) {
        return encoded == OVERSIZE;
    }

    boolean sharesAnything() {
        return !byId.isEmpty();
    }

    /** Returns the new contents of each shared container that has changed. */
    Message changes() {
        List<Object> contents = new ArrayList<>();
        Encoder encoder = new Encoder(session, this);
        try {
            for (Compound shared : new ArrayList<>(byId.values())) {
                if (shared.container != null && Containers.hasChanged(shared.container, shared.agreed)) {
                    contents.add(encoder.contents(shared));
                }
            }
        } catch (Encoder.TooLarge tooLarge) {
            forget(encoder.added());
            contents = List.of(OVERSIZE);
        }
        return new Message().with("contents", contents);
    }

    /** Brings the shared containers up to date with the judge's. */
    void apply(Message changes) {
        for (Message contents : changes.<Message>list("contents")) {
            Compound shared = decodeContainer(contents);
            if (shared.container != null) {
                new Converter(session, this).refill(shared);
            }
        }
        for (Long id : changes.<Long>list("released")) {
            if (byId.containsKey(id)) {
                forget(List.of(byId.get(id)));
            }
        }
    }

    /** Returns what the judge knows a Java container as, or null. */
    Compound compoundOf(Object container) {
        return byContainer.get(container);
    }

    /** Makes a Java container the one that holds a compound. A null container leaves it with none. */
    void bind(Compound compound, Object container, JavaType type) {
        if (compound.id != Compound.NO_ID) {
            byContainer.remove(compound.container);
        }
        compound.container = container;
        compound.type = type;
        if (container != null) {
            byContainer.put(container, compound);
        }
    }

    /** Forgets every Java container, so that the next conversion makes new ones from the judge's parts. */
    void unbindAll() {
        for (Compound shared : byId.values()) {
            shared.container = null;
        }
        byContainer.clear();
    }

    /** Assigns an id to one of the student's containers, and returns its entry. */
    Compound share(Object container, String kind) {
        Compound shared = new Compound(kind, nextId, List.of());
        nextId += 2;
        byId.put(shared.id, shared);
        bind(shared, container, JavaType.of(container.getClass()));
        return shared;
    }

    private Object encode(Object value, boolean keepsSharing) {
        if (Scalars.isPlain(value)) {
            return Scalars.plain(value);
        }
        Encoder encoder = new Encoder(session, this);
        boolean isSent = false;
        try {
            Object encoded = encoder.encode(value, Encoder.Form.SHARED);
            isSent = true;
            return encoded;
        } catch (Encoder.TooLarge tooLarge) {
            return OVERSIZE;
        } finally {
            if (!(isSent && keepsSharing)) {
                forget(encoder.added());
            }
        }
    }

    private void forget(List<Compound> compounds) {
        for (Compound compound : compounds) {
            byId.remove(compound.id);
            byContainer.remove(compound.container);
        }
    }

    private Compound decodeContainer(Message value) {
        Compound shared = byId.get(idOf(value));
        if (shared == null) {
            // It is remembered before its parts are decoded, since it may hold itself.
            shared = new Compound(value.text("kind"), idOf(value), List.of());
            byId.put(shared.id, shared);
        }
        shared.parts = decodeParts(value);
        return shared;
    }

    /** Decodes a value's parts. Objects of one class come as one entry that lists their numbers. */
    private List<Object> decodeParts(Message value) {
        if (!(value.get("parts") instanceof Message together)) {
            return decodeAll(value.list("parts"));
        }
        List<Object> objects = new ArrayList<>();
        for (Number number : together.<Number>list("numbers")) {
            objects.add(session.handles.object(number.intValue()));
        }
        return objects;
    }

    private static Compound decodeRange(List<Number> bounds) {
        long stop = bounds.get(1).longValue();
        long step = bounds.get(2).longValue();
        List<Object> numbers = new ArrayList<>();
        for (long number = bounds.get(0).longValue();
                (step > 0 ? number < stop : number > stop) && numbers.size() < MOST_IN_A_RANGE; number += step) {
            numbers.add(number);
        }
        return new Compound("tuple", Compound.NO_ID, numbers);
    }

    private static Long idOf(Message value) {
        return ((Number) value.get("id")).longValue();
    }
}
