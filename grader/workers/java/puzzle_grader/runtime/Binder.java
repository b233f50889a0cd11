package puzzle_grader.runtime;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Finds the student's code for one call of a declared method or constructor. */
final class Binder {
    private final Session session;
    private final Step step;
    private final DeclaredClass owner;
    private final Object subject;
    private final Class<?> type;
    private final Overloads overloads;

    Binder(Session session, Step step) {
        this.session = session;
        this.step = step;
        owner = session.declared.get(step.owner);
        if (owner == null || (step.subject == null && owner.binaryName == null)) {
            throw session.guard.interrupt("missing");
        }
        subject = step.subject == null ? session.project.load(owner.binaryName) : step.subject;
        type = Reflection.classOf(subject);
        overloads = new Overloads(type, step.values);
    }

    /** Makes an object of the student's class. */
    Object construct(Codec codec) {
        if (!owner.methods.containsKey(Names.CONSTRUCTOR)) {
            return Reflection.plainInstance(type);
        }
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        if (constructors.length > 1) {
            Arrays.sort(constructors, Comparator.comparing(Constructor::toString));
        }
        Constructor<?> constructor = overloads.choose(Arrays.asList(constructors));
        if (constructor != null) {
            return Reflection.invoke(constructor, null, overloads.arguments(constructor, codec));
        }
        if (!owner.isReplaced) {
            throw session.guard.interrupt("missing");
        }
        Object blank = Reflection.allocate(type);
        session.interceptor.reportConstruction(owner, blank, Invocation.untyped(step.values, codec));
        return blank;
    }

    /** Returns the call of the student's method. If they have none, a stand-in or an operator may answer. */
    Invocation method() {
        DeclaredMethod declared = owner.methods.get(step.name);
        DeclaredClass modelled = owner.diverts(step.name) ? owner : session.interceptor.nearest(
                type, base -> base.methods.containsKey(step.name) && base.diverts(step.name));
        boolean isDiverted = modelled != null;
        Method method = overloads.choose(session.project.methods().written(type, declared.spelling));
        if (method == null && isDiverted) {
            return new Invocation.OfFunction(subject, step.values, null,
                    arguments -> session.diverter.call(modelled, declared, subject, arguments, JavaType.OBJECT));
        }
        if (declared.isMissing && !isDiverted) {
            throw session.guard.interrupt("missing");
        }
        if (step.name.equals("__next__") && !isDiverted && new Operators(session).isIterator(type)) {
            return new Operators(session).bind(subject, step);
        }
        if (method == null || (!isDiverted && inheritsFromJdk() && !overloads.fits(method))) {
            method = inherited(declared, method);
        }
        if (method != null) {
            // A function is a static method, or a method of an object that needs nothing to be made.
            boolean needsObject = subject instanceof Class && !Modifier.isStatic(method.getModifiers());
            return new Invocation.OfMethod(method, needsObject ? Reflection.plainInstance(type) : subject, overloads);
        }
        if (new Operators(session).of(type).contains(step.name)) {
            return new Operators(session).bind(subject, step);
        }
        throw session.guard.interrupt("missing");
    }

    private boolean inheritsFromJdk() {
        Class<?> base = type;
        while (Project.isStudents(base)) {
            base = base.getSuperclass();
        }
        return base != null && base != Object.class;
    }

    /** Returns a method that the class's own source does not have, such as one from the JDK. */
    private Method inherited(DeclaredMethod declared, Method otherwise) {
        for (String name : declared.usualSpellings) {
            List<Method> candidates = session.project.methods().callable(type, name);
            Method found = overloads.choose(candidates);
            if (found != null) {
                return found;
            }
        }
        return otherwise;
    }
}
