package puzzle_grader.runtime;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import puzzle_grader.protocol.Message;

/** Decides, at the hook in each method and constructor, whether the call is recorded or diverted to a stand-in. */
final class Interceptor {
    /** What to do at one hook, for the objects of one class. `declared` is null for a method that is not declared. */
    private record Plan(
            DeclaredClass owner, Method method, DeclaredMethod declared, JavaType returns, boolean diverts,
            boolean records) {}

    private static final Plan NOTHING = new Plan(null, null, null, null, false, false);

    private final Session session;
    private final Project project;
    private final Recorder recorder;
    private final boolean isActive;
    private final Map<Class<?>, DeclaredClass> owners = new HashMap<>();
    private final Map<Class<?>, Plan[]> plans = new HashMap<>();
    private final Set<Object> reported = Collections.newSetFromMap(new IdentityHashMap<>());
    /** The hook that `call` is about to reach again, and that must then let the student's method run. */
    private int bypassedSite = -1;
    /** How many constructors of replaced classes are running. The calls that they make are not diverted. */
    private int runningConstructors;

    Interceptor(Session session, Message setup) {
        this.session = session;
        project = session.project;
        recorder = session.recorder;
        isActive = !setup.list("stand_ins").isEmpty() || !setup.list("watched").isEmpty();
    }

    /** Returns whether a call must go through `call`. */
    boolean intercepts(int site, Object subject) {
        if (!isActive) {
            return false;
        }
        if (bypassedSite == site) {
            bypassedSite = -1;
            return false;
        }
        Plan plan = planFor(site, subject);
        return (plan.diverts && runningConstructors == 0) || (plan.records && recorder.isOpenFor(plan.owner.name));
    }

    /** Makes an intercepted call, and returns its result. `self` is null for a static method. */
    Object call(int site, Object self, Object[] arguments) {
        Plan plan = planFor(site, self);
        Object subject = self == null ? project.load(plan.owner.binaryName) : self;
        if (!plan.records || !recorder.isOpenFor(plan.owner.name)) {
            return divertOrRun(site, plan, self, subject, arguments);
        }
        String name = plan.declared == null ? plan.method.getName() : plan.declared.name;
        Recorder.Event event = recorder.begin(plan.owner, name, subject, arguments);
        try {
            Object result = divertOrRun(site, plan, self, subject, arguments);
            recorder.end(event, result);
            return result;
        } finally {
            recorder.leave(plan.owner.name);
        }
    }

    /** Notes the start of a constructor, and returns whether to skip its body. */
    boolean beginConstructor(int site, Object subject, Object[] arguments) {
        DeclaredClass owner = isActive ? ownerOf(subject.getClass()) : null;
        if (owner == null) {
            return false;
        }
        // Of the constructors that run for one object, the first with the declared parameters counts.
        if (arguments.length >= owner.constructorParameters && !reported.contains(subject)
                && project.site(site).text("class").equals(owner.binaryName)) {
            reportConstruction(owner, subject, arguments);
        }
        if (owner.skipsConstructor) {
            return true;
        }
        if (owner.isReplaced) {
            runningConstructors++;
        }
        recorder.enter(owner.name);
        return false;
    }

    /** Records a new object, and has the judge make a stand-in for it, if either is wanted. */
    void reportConstruction(DeclaredClass owner, Object subject, Object[] arguments) {
        reported.add(subject);
        if (owner.isWatched && recorder.isOpenFor(owner.name)) {
            recorder.addConstruction(owner, subject, arguments);
        }
        if (owner.hasStandIn) {
            session.diverter.construct(owner, subject, arguments);
        }
    }

    /** Returns whether to ignore a constructor's exception. That of a replaced class runs only to set fields. */
    boolean ignoresFailure(Object subject, Throwable thrown) {
        DeclaredClass owner = isActive ? ownerOf(subject.getClass()) : null;
        return owner != null && owner.isReplaced && !(thrown instanceof Guard.Interruption);
    }

    void endConstructor(Object subject) {
        DeclaredClass owner = isActive ? ownerOf(subject.getClass()) : null;
        if (owner != null) {
            if (owner.isReplaced) {
                runningConstructors--;
            }
            recorder.leave(owner.name);
        }
    }

    private Object divertOrRun(int site, Plan plan, Object self, Object subject, Object[] arguments) {
        if (!plan.diverts || runningConstructors > 0) {
            bypassedSite = site;
            return Reflection.invoke(plan.method, self, arguments);
        }
        Object answer = session.diverter.call(plan.owner, plan.declared, subject, arguments, plan.returns);
        // A method that need return nothing may return its object, so that calls can be chained.
        boolean chains = answer == null && plan.declared.returnsNothing && plan.returns.raw.isInstance(self);
        return chains ? self : answer;
    }

    private Plan planFor(int site, Object subject) {
        Class<?> type = subject == null ? Void.class : subject.getClass();
        Plan[] known = plans.get(type);
        if (known == null) {
            known = new Plan[project.siteCount()];
            plans.put(type, known);
        }
        if (known[site] == null) {
            known[site] = makePlan(site, subject == null ? project.load(project.site(site).text("class")) : type);
        }
        return known[site];
    }

    private Plan makePlan(int site, Class<?> type) {
        DeclaredClass owner = ownerOf(type);
        Method method = owner == null ? null : project.methodAt(site);
        List<Method> overloads = method == null ? List.of() : project.methods().written(type, method.getName());
        // An overridden method is reached through super, and reflection could not call it again.
        if (method == null || !overloads.contains(method)) {
            return NOTHING;
        }
        DeclaredMethod declared = owner.methodSpelt(method.getName());
        if (declared == null) {
            boolean records = owner.isWatched && !Modifier.isStatic(method.getModifiers());
            return new Plan(owner, method, null, null, false, records);
        }
        boolean isHelper = method.getParameterCount() != declared.parameterCount && !declared.isVariadic
                && overloads.stream().anyMatch(other -> other.getParameterCount() == declared.parameterCount);
        boolean diverts = owner.diverts(declared.name) && (owner.isReplaced || !isHelper);
        JavaType returns = JavaType.of(type).resolve(method.getGenericReturnType());
        return new Plan(owner, method, declared, returns, diverts, owner.records(declared.name));
    }

    /** Returns the declared class that a class is or extends, or null. */
    private DeclaredClass ownerOf(Class<?> type) {
        if (!owners.containsKey(type)) {
            DeclaredClass found = Project.isStudents(type.getSuperclass()) ? ownerOf(type.getSuperclass()) : null;
            for (DeclaredClass declared : session.declared.values()) {
                if (declared.isClass && type.getName().equals(declared.binaryName)) {
                    found = declared;
                }
            }
            owners.put(type, found);
        }
        return owners.get(type);
    }
}
