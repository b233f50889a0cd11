package puzzle_grader.runtime;

import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Function;

/** A step that is ready to be made: its code has been found, and its values can be converted for that code. */
interface Invocation {
    /** Returns the object that is called. */
    Object subject();

    Object[] arguments(Codec codec);

    Object call(Object[] arguments);

    /** Returns the student's name for what is called, or null. */
    default String spelling() {
        return null;
    }

    /** A call of a Java method. */
    record OfMethod(Method method, Object subject, Overloads overloads) implements Invocation {
        @Override
        public Object[] arguments(Codec codec) {
            return overloads.arguments(method, codec);
        }

        @Override
        public Object call(Object[] arguments) {
            return Reflection.invoke(method, subject, arguments);
        }

        @Override
        public String spelling() {
            return method.getName();
        }
    }

    /** A call of the worker's own code, which takes values of any type. */
    record OfFunction(Object subject, List<Object> values, String spelling, Function<Object[], Object> function)
            implements Invocation {
        @Override
        public Object[] arguments(Codec codec) {
            return untyped(values, codec);
        }

        @Override
        public Object call(Object[] arguments) {
            return function.apply(arguments);
        }
    }

    /** Converts decoded values for parameters of type Object. */
    static Object[] untyped(List<Object> values, Codec codec) {
        Object[] arguments = new Object[values.size()];
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = codec.convert(values.get(index), JavaType.OBJECT);
        }
        return arguments;
    }
}
