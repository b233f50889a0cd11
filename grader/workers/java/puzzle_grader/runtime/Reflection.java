package puzzle_grader.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import puzzle_grader.jdk.JdkInternals;

/** Small helpers over java.lang.reflect. */
final class Reflection {
    private Reflection() {}

    /** Calls a method or a constructor. What that throws is thrown as it is. */
    static Object invoke(Executable target, Object subject, Object... arguments) {
        try {
            if (target instanceof Method method) {
                return method.invoke(subject, arguments);
            }
            target.setAccessible(true);
            return ((Constructor<?>) target).newInstance(arguments);
        } catch (InvocationTargetException thrown) {
            throw unchecked(thrown.getCause());
        } catch (ReflectiveOperationException refused) {
            throw unchecked(refused);
        }
    }

    /** Throws anything as it is, checked or not, so that it reaches the student's own handlers. */
    @SuppressWarnings("unchecked")
    static <T extends Throwable> RuntimeException unchecked(Throwable thrown) throws T {
        throw (T) thrown;
    }

    /** Returns an object made with no arguments. A class of static methods may have any constructor. */
    static Object plainInstance(Class<?> type) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            boolean forbidsObjects =
                    Modifier.isPrivate(constructor.getModifiers()) || Modifier.isAbstract(type.getModifiers());
            return forbidsObjects && !hasInstanceFields(type) ? allocate(type) : invoke(constructor, null);
        } catch (NoSuchMethodException none) {
            return allocate(type);
        }
    }

    /** Returns an object made without running a constructor. If there can be none, the class takes its place. */
    static Object allocate(Class<?> type) {
        Object made = Modifier.isAbstract(type.getModifiers()) ? null : JdkInternals.allocate(type);
        return made == null ? type : made;
    }

    /** Returns the class of an object, or the class itself where that takes an object's place. */
    static Class<?> classOf(Object subject) {
        return subject instanceof Class<?> itself ? itself : subject.getClass();
    }

    /** Returns a class, its superclasses, and then their interfaces. */
    static List<Class<?>> ancestry(Class<?> type) {
        List<Class<?>> all = new ArrayList<>();
        for (Class<?> ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
            all.add(ancestor);
        }
        for (int index = 0; index < all.size(); index++) {
            for (Class<?> implemented : all.get(index).getInterfaces()) {
                if (!all.contains(implemented)) {
                    all.add(implemented);
                }
            }
        }
        return all;
    }

    /** Returns the simple names of a class and of its ancestors. */
    static List<String> lineage(Class<?> type) {
        List<String> names = new ArrayList<>();
        for (Class<?> ancestor : ancestry(type)) {
            names.add(ancestor.isArray() ? "array" : ancestor.getSimpleName());
        }
        return names;
    }

    /** Returns the methods that an implementation of an interface must have, apart from those of Object. */
    static List<Method> abstractMethods(Class<?> type) {
        List<Method> found = new ArrayList<>();
        for (Method method : type.getMethods()) {
            boolean isObjects = List.of("equals", "hashCode", "toString").contains(method.getName());
            if (Modifier.isAbstract(method.getModifiers()) && !isObjects) {
                found.add(method);
            }
        }
        return found;
    }

    /** Returns whether a class is part of the JDK's API, and is not Object. */
    static boolean isPublicInJdk(Class<?> type) {
        return type != Object.class && !Project.isStudents(type) && Modifier.isPublic(type.getModifiers())
                && type.getModule().isExported(type.getPackageName());
    }

    /** Returns whether a field is a static constant, or one that the compiler made. */
    static boolean isConstant(Field field) {
        boolean isValue = field.getType().isPrimitive() || field.getType() == String.class;
        return field.isSynthetic()
                || (isValue && Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers()));
    }

    static Object zeroOf(Class<?> primitive) {
        return Array.get(Array.newInstance(primitive, 1), 0);
    }

    static Class<?> boxed(Class<?> type) {
        if (!type.isPrimitive()) {
            return type;
        }
        return type == int.class ? Integer.class : type == long.class ? Long.class : zeroOf(type).getClass();
    }

    private static boolean hasInstanceFields(Class<?> type) {
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                return true;
            }
        }
        return false;
    }
}
