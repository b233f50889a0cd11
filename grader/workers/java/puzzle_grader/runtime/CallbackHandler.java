package puzzle_grader.runtime;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/** Implements a Java interface by calling one of the check's functions or objects. */
final class CallbackHandler implements InvocationHandler {
    private static final JavaType BOOLEAN = JavaType.of(boolean.class);

    private final Callbacks callbacks;
    private final CheckObject object;
    private final JavaType type;
    private final boolean isFunctional;
    private final Map<Method, JavaType> returnTypes = new HashMap<>();

    CallbackHandler(Callbacks callbacks, CheckObject object, JavaType type) {
        this.callbacks = callbacks;
        this.object = object;
        this.type = type;
        isFunctional = Reflection.abstractMethods(type.raw).size() == 1;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] given) throws Throwable {
        Object[] arguments = given == null ? new Object[0] : given;
        if (method.getDeclaringClass() == Object.class) {
            return invokeObjectMethod(proxy, method.getName(), arguments);
        }
        if (method.isDefault()) {
            return invokeDefault(proxy, method, arguments);
        }
        JavaType returns = returnTypes.computeIfAbsent(method, key -> type.resolve(key.getGenericReturnType()));
        if (method.getName().equals("compareTo") && object.has("__lt__")) {
            return isLess(object, arguments[0]) ? -1 : isGreater(proxy, arguments[0]) ? 1 : 0;
        }
        if (method.getName().equals("iterator") && object.has("__iter__")) {
            return callbacks.iterate(object, returns.argument(0));
        }
        if (object.has("__call__") && isFunctional) {
            return callbacks.call(object, "operator", "__call__", returns, arguments);
        }
        return callbacks.call(object, "method", Names.snakeCase(method.getName()), returns, arguments);
    }

    private Object invokeObjectMethod(Object proxy, String name, Object[] arguments) {
        if (name.equals("equals")) {
            boolean canAsk = object.has("__eq__") && callbacks.numberOf(arguments[0]) != null;
            return proxy == arguments[0] || (canAsk && isTrue(object, "__eq__", arguments[0]));
        }
        if (name.equals("hashCode")) {
            if (object.has("__hash__")) {
                return callbacks.call(object, "operator", "__hash__", JavaType.of(int.class));
            }
            // Objects that are equal by value must have one hash code, even if Python cannot hash them.
            return object.has("__eq__") ? 0 : object.number();
        }
        for (String operator : new String[] {"__str__", "__repr__"}) {
            if (object.has(operator)) {
                return callbacks.call(object, "operator", operator, JavaType.of(String.class));
            }
        }
        return object.className();
    }

    private boolean isLess(CheckObject one, Object other) {
        return isTrue(one, "__lt__", other);
    }

    /** Asks the other object's __lt__, since a Python class need define no other comparison. */
    private boolean isGreater(Object proxy, Object other) {
        Integer number = callbacks.numberOf(other);
        if (number == null) {
            return object.has("__gt__") && isTrue(object, "__gt__", other);
        }
        return isLess(new CheckObject(number, object.className(), null, object.operators(), null), proxy);
    }

    private boolean isTrue(CheckObject subject, String operator, Object other) {
        return (Boolean) callbacks.call(subject, "operator", operator, BOOLEAN, other);
    }

    /** Runs a default method. The JDK's own way refuses an interface that is not public, as a student's may be. */
    private static Object invokeDefault(Object proxy, Method method, Object[] arguments) throws Throwable {
        Class<?> owner = method.getDeclaringClass();
        if (!Project.isStudents(owner)) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                .unreflectSpecial(method, owner)
                .asFixedArity()
                .bindTo(proxy)
                .invokeWithArguments(arguments);
    }
}
