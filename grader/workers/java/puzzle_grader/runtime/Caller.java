package puzzle_grader.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Json;
import puzzle_grader.protocol.Message;

/** Makes the calls of one request in turn, up to the first problem. */
final class Caller {
    private static final int LONGEST_PRINTED = 100_000;

    private final Session session;
    private final Values values;
    private final Message request;
    private final double seconds;
    private final List<Object> results = new ArrayList<>();
    private final List<Object> changed = new ArrayList<>();

    Caller(Session session, Message request) {
        this.session = session;
        this.values = session.values;
        this.request = request;
        this.seconds = request.number("seconds");
    }

    Message answer() {
        session.console.mend();
        Console.State outer = session.console.separate(null);
        Message problem = session.guard.attempt(this::makeCalls, seconds);
        Message reply = new Message().with("values", results).with("changed", changed).with("problem", problem);
        if (problem != null || request.is("listen")) {
            String printed = new String(session.console.take(new byte[0]), UTF_8);
            reply.put("printed", printed.substring(Math.max(0, printed.length() - LONGEST_PRINTED)));
        }
        session.console.restore(outer);
        return reply;
    }

    private void makeCalls() {
        for (List<Object> call : request.<List<Object>>list("calls")) {
            Role role = session.role((String) call.get(0));
            String name = (String) call.get(1);
            List<?> given = (List<?>) call.get(3);
            int times = ((Number) call.get(4)).intValue();
            renewLimits();
            Object result = name.equals(Session.CONSTRUCTOR)
                    ? (Object) values.newlyMade(results.size(), construct(role, given))
                    : call(role, role.methods.get(name), call.get(2), given, times);
            session.guard.passOn();
            results.add(result);
        }
    }

    private Object construct(Role role, List<?> given) {
        Class<?> type = session.project.load(role.binaryName);
        if (!role.methods.containsKey(Session.CONSTRUCTOR)) {
            return plainInstance(type);
        }
        Constructor<?>[] all = type.getDeclaredConstructors();
        Arrays.sort(all, Comparator.comparing(Constructor::toString));
        Executable constructor = bestFit(Arrays.asList(all), given);
        if (constructor == null && role.isWhole) {
            Object shell = allocate(type);
            session.announce(role, shell, (Object[]) values.decode(given, Object[].class));
            return shell;
        }
        if (constructor == null) {
            throw session.guard.interrupt("missing", 0);
        }
        return invoke(constructor, null, arguments(constructor, given));
    }

    private Object call(Role role, Message declared, Object handle, List<?> given, int times) {
        Object subject = handle == null ? session.project.load(role.binaryName) : values.object(handle);
        Class<?> type = subject instanceof Class<?> itself ? itself : subject.getClass();
        Executable method = bestFit(session.project.methodsNamed(type, declared.text("spelling")), given);
        if (method == null && role.diverts(declared.text("name"))) {
            Object answer = null;
            for (int turn = 0; turn < times; turn++) {
                answer =
                        session.diverter.call(role, declared, subject, (Object[]) values.decode(given, Object[].class));
            }
            return answer;
        }
        if (method == null || (declared.is("is_missing") && !role.diverts(declared.text("name")))) {
            throw session.guard.interrupt("missing", 0);
        }
        // A function is a static method, or one of an object that needs nothing to be made.
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        Object self = subject instanceof Class && !isStatic ? plainInstance(type) : subject;
        if (request.containsKey("tally")) {
            return tally(method, self, given, times);
        }
        Object[] arguments = arguments(method, given);
        if (request.is("count")) {
            return new Work(session, self).of(() -> invoke(method, self, arguments));
        }
        Object before = arguments.length == 0 ? null : values.encode(arguments);
        Object result = null;
        for (int turn = 0; turn < times; turn++) {
            renewLimits();
            result = invoke(method, self, arguments);
        }
        if (before != null && !before.equals(values.encode(arguments))) {
            noteLists(arguments, given);
        }
        return values.encode(result);
    }

    /** Counts the outcomes of many calls: what each returns, or leaves in its list. */
    private Object tally(Executable method, Object subject, List<?> given, int times) {
        Map<Object, Integer> outcomes = new LinkedHashMap<>();
        for (int turn = 0; turn < times; turn++) {
            renewLimits();
            Object[] arguments = arguments(method, given);
            Object result = invoke(method, subject, arguments);
            outcomes.merge(
                    values.encode(request.text("tally").equals("result") ? result : arguments[0]), 1, Integer::sum);
        }
        List<Object> pairs = new ArrayList<>();
        outcomes.forEach((order, count) -> pairs.add(Arrays.asList(order, count)));
        return pairs;
    }

    /** Reports the lists of a call that altered one, so that the judge's copies can follow. */
    private void noteLists(Object[] arguments, List<?> given) {
        for (int index = 0; index < arguments.length; index++) {
            if (given.get(index) instanceof List && values.encode(arguments[index]) instanceof List<?> now) {
                changed.add(List.of(results.size(), index, now));
            }
        }
    }

    private void renewLimits() {
        session.guard.passOn();
        session.guard.setClock(seconds);
        session.console.discard();
    }

    /** Chooses among overloads: one that takes the values whole, or else any that has room for them. */
    private Executable bestFit(List<? extends Executable> overloads, List<?> given) {
        Executable best = null;
        for (Executable each : overloads) {
            if (each.getParameterCount() == given.size()
                    && (best == null || (!takes(best, given) && takes(each, given)))) {
                best = each;
            }
        }
        return best;
    }

    private boolean takes(Executable method, List<?> given) {
        try {
            Object whole = values.encode(values.decode(given, Object.class));
            return Json.write(values.encode(arguments(method, given))).equals(Json.write(whole));
        } catch (IllegalArgumentException misfit) {
            return false;
        }
    }

    private Object[] arguments(Executable method, List<?> given) {
        Object[] arguments = new Object[given.size()];
        Type[] types = given.isEmpty() ? null : method.getGenericParameterTypes();
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] =
                    values.decode(given.get(index), types.length == arguments.length ? types[index] : Object.class);
        }
        return arguments;
    }

    /** Makes an object with no arguments. A class of static methods may have any constructor. */
    static Object plainInstance(Class<?> type) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            boolean isForbidding = Modifier.isPrivate(constructor.getModifiers())
                    || Modifier.isAbstract(type.getModifiers());
            return isForbidding && !Graph.hasOwnFields(type) ? allocate(type)
                                                             : invoke(constructor, null, new Object[0]);
        } catch (NoSuchMethodException none) {
            return allocate(type);
        }
    }

    static Object invoke(Executable target, Object subject, Object[] arguments) {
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

    /** Makes an object without running a constructor. What can have no objects stands for itself. */
    private static Object allocate(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers())) {
            return type;
        }
        try {
            Field unsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            unsafe.setAccessible(true);
            return invoke(
                    unsafe.getType().getMethod("allocateInstance", Class.class), unsafe.get(null), new Object[] {type});
        } catch (ReflectiveOperationException refused) {
            throw unchecked(refused);
        }
    }
}
