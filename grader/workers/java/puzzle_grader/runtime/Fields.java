package puzzle_grader.runtime;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the fields that the student wrote in a class and its superclasses, less the constants. */
final class Fields {
    private final Map<Class<?>, Map<String, Field>> known = new HashMap<>();

    /** Returns the fields by name, the static ones last. A hidden field's name starts with "super.". */
    Map<String, Field> of(Class<?> type) {
        Map<String, Field> fields = known.get(type);
        if (fields == null) {
            fields = find(type);
            known.put(type, fields);
        }
        return fields;
    }

    private static Map<String, Field> find(Class<?> type) {
        Map<String, Field> own = new LinkedHashMap<>();
        Map<String, Field> shared = new LinkedHashMap<>();
        for (Class<?> owner = type; Project.isStudents(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Reflection.isConstant(field)) {
                    field.setAccessible(true);
                    String name = (own.containsKey(field.getName()) ? "super." : "") + field.getName();
                    (Modifier.isStatic(field.getModifiers()) ? shared : own).put(name, field);
                }
            }
        }
        for (Map.Entry<String, Field> entry : shared.entrySet()) {
            own.putIfAbsent(entry.getKey(), entry.getValue());
        }
        return own;
    }
}
