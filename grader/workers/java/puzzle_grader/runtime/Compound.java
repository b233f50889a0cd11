package puzzle_grader.runtime;

import java.util.List;
import java.util.Set;

/** A list, set, dict or tuple as the judge has it, and the Java container that holds it here, if any. */
final class Compound {
    static final long NO_ID = -1;

    private static final Set<String> MAPPINGS = Set.of("dict", "Counter", "OrderedDict", "defaultdict");

    final String kind;
    /** NO_ID for a kind that cannot change, such as a tuple. */
    final long id;
    /** Decoded, but not yet converted to Java types. A dict has its keys and values in turn. */
    List<Object> parts;
    Object container;
    JavaType type;
    /** The container's parts when both sides last agreed on them. Null if they are known to differ. */
    List<Object> agreed;

    Compound(String kind, long id, List<Object> parts) {
        this.kind = kind;
        this.id = id;
        this.parts = parts;
    }

    static boolean isMapping(String kind) {
        return MAPPINGS.contains(kind);
    }

    static boolean isSet(String kind) {
        return kind.equals("set") || kind.equals("frozenset");
    }
}
