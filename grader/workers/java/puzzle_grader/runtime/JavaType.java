package puzzle_grader.runtime;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A class with its type arguments. Type variables and wildcards are replaced by what is known of them. */
final class JavaType {
    static final JavaType OBJECT = of(Object.class);

    final Class<?> raw;

    /** For an array of a generic type, the one argument is the type of its items. */
    private final List<JavaType> arguments;

    private JavaType(Class<?> raw, List<JavaType> arguments) {
        this.raw = raw;
        this.arguments = arguments;
    }

    static JavaType of(Class<?> raw) {
        return new JavaType(raw, List.of());
    }

    /** Returns what the type of a parameter, a result or a field means in an object of this type. */
    JavaType resolve(Type member) {
        if (member instanceof Class<?> plain) {
            return of(plain);
        }
        Map<Type, JavaType> variables = new HashMap<>();
        bindVariables(variables);
        return substitute(member, variables);
    }

    JavaType argument(int index) {
        return index < arguments.size() ? arguments.get(index) : OBJECT;
    }

    /** Returns the type of a container's part. A map's parts are its keys and values in turn. */
    JavaType part(int index) {
        if (raw.isArray()) {
            return arguments.isEmpty() ? of(raw.getComponentType()) : arguments.get(0);
        }
        boolean isMap = Map.class.isAssignableFrom(raw);
        int place = isMap ? index % 2 : 0;
        if (Project.isStudents(raw)) {
            return resolve((isMap ? Map.class : Iterable.class).getTypeParameters()[place]);
        }
        return argument(place);
    }

    private void bindVariables(Map<Type, JavaType> variables) {
        TypeVariable<?>[] parameters = raw.getTypeParameters();
        for (int index = 0; index < Math.min(parameters.length, arguments.size()); index++) {
            variables.put(parameters[index], arguments.get(index));
        }
        if (raw.getGenericSuperclass() != null) {
            substitute(raw.getGenericSuperclass(), variables).bindVariables(variables);
        }
        for (Type implemented : raw.getGenericInterfaces()) {
            substitute(implemented, variables).bindVariables(variables);
        }
    }

    private static JavaType substitute(Type type, Map<Type, JavaType> variables) {
        if (type instanceof Class<?> plain) {
            return of(plain);
        }
        if (type instanceof ParameterizedType generic) {
            List<JavaType> arguments = new ArrayList<>();
            for (Type argument : generic.getActualTypeArguments()) {
                arguments.add(substitute(argument, variables));
            }
            return new JavaType((Class<?>) generic.getRawType(), arguments);
        }
        if (type instanceof GenericArrayType array) {
            JavaType item = substitute(array.getGenericComponentType(), variables);
            return new JavaType(item.raw.arrayType(), List.of(item));
        }
        if (type instanceof WildcardType wildcard) {
            Type[] lower = wildcard.getLowerBounds();
            return substitute(lower.length > 0 ? lower[0] : wildcard.getUpperBounds()[0], variables);
        }
        if (!variables.containsKey(type)) {
            // A bound may mention its own variable, as in T extends Comparable<T>.
            variables.put(type, OBJECT);
            variables.put(type, substitute(((TypeVariable<?>) type).getBounds()[0], variables));
        }
        return variables.get(type);
    }
}
