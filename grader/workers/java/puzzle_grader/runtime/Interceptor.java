package puzzle_grader.runtime;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import puzzle_grader.protocol.Message;

/** Decides, at the hook in each method and constructor, whether the call is recorded or diverted to a stand-in. */
final class Interceptor {
    /**
     * What to do at one hook, for the objects of one class. `declared` is null for a method that is not declared, and
     * `diversion` for one that no stand-in answers.
     */
    private record Plan(
            DeclaredClass owner, Method method, DeclaredMethod declared, Diversion diversion, boolean records) {}

    /** The plans for the objects of one class, by the number of the hook. */
    private record Plans(Class<?> type, Plan[] bySite) {}

    /** The class and the method under which a stand-in answers a call. */
    private record Diversion(DeclaredClass owner, DeclaredMethod declared, JavaType returns) {}

    private static final Plan NOTHING = new Plan(null, null, null, null, false);

    /** Whether any class is watched or has a stand-in. */
    final boolean isActive;

    private final Session session;
    private final Project project;
    private final Recorder recorder;
    private final Map<Class<?>, List<DeclaredClass>> lineages = new HashMap<>();
    private final Map<Class<?>, Plans> plans = new HashMap<>();
    /** The class that `planFor` was last asked about, and its plans. */
    private Plans latest = new Plans(null, null);
    private final Set<Object> reported = Collections.newSetFromMap(new IdentityHashMap<>());
    /** The objects that have been given the stand-in of a superclass. */
    private final Set<Object> modelledAsBase = Collections.newSetFromMap(new IdentityHashMap<>());
    /** The hook that `call` is about to reach again, and that must then let the student's method run. */
    private int bypassedSite = -1;
    /** How many constructors of replaced classes are running. The calls that they make are not diverted. */
    private int runningConstructors;
    /** For each running constructor of a declared class, innermost first, whether a stand-in replaces its class. */
    private final ThreadLocal<Deque<Boolean>> constructors = new ThreadLocal<>();

    Interceptor(Session session, Message setup) {
        this.session = session;
        project = session.project;
        recorder = session.recorder;
        isActive = !setup.list("stand_ins").isEmpty() || !setup.list("watched").isEmpty();
    }

    /** Returns whether a call must go through `call`. */
    boolean intercepts(int site, Object subject) {
        if (bypassedSite == site) {
            bypassedSite = -1;
            return false;
        }
        Plan plan = planFor(site, subject);
        return diverts(plan) || (plan.records && recorder.isOpenFor(plan.owner));
    }

    /** Makes an intercepted call, and returns its result. `self` is null for a static method. */
    Object call(int site, Object self, Object[] arguments) {
        Plan plan = planFor(site, self);
        Object subject = self == null ? project.load(plan.owner.binaryName) : self;
        if (!plan.records || !recorder.isOpenFor(plan.owner)) {
            return divertOrRun(site, plan, self, subject, arguments);
        }
        String name = plan.declared == null ? plan.method.getName() : plan.declared.name;
        Recorder.Event event = recorder.begin(plan.owner, name, subject, arguments);
        try {
            Object result = divertOrRun(site, plan, self, subject, arguments);
            recorder.end(event, result);
            return result;
        } finally {
            recorder.leave(plan.owner);
        }
    }

    /** Notes the start of a constructor, and returns whether to skip its body. */
    boolean beginConstructor(int site, Object subject, Object[] arguments) {
        DeclaredClass owner = isActive ? ownerOf(subject.getClass()) : null;
        if (owner == null) {
            return false;
        }
        String writtenIn = project.site(site).text("class");
        // Of the constructors that run for one object, the first with the declared parameters counts.
        if (owner.isMadeBy(writtenIn, arguments) && !reported.contains(subject)) {
            reportConstruction(owner, subject, arguments);
        }
        DeclaredClass modelled = nearest(subject.getClass(), found -> found.hasStandIn);
        if (modelled != null && modelled != owner && modelled.isMadeBy(writtenIn, arguments)
                && modelledAsBase.add(subject)) {
            session.diverter.construct(modelled, subject, arguments);
        }
        DeclaredClass replaced = nearest(
                subject.getClass(), found -> found.isReplaced && (found == owner || hasCodeOf(found, writtenIn)));
        if (replaced != null && replaced.skipsConstructor) {
            return true;
        }
        running().push(replaced != null);
        if (replaced != null) {
            runningConstructors++;
        }
        recorder.enter(owner);
        return false;
    }

    /** Records a new object, and has the judge make a stand-in for it, if either is wanted. */
    void reportConstruction(DeclaredClass owner, Object subject, Object[] arguments) {
        reported.add(subject);
        if (owner.isWatched && recorder.isOpenFor(owner)) {
            recorder.addConstruction(owner, subject, arguments);
        }
        if (owner.hasStandIn) {
            session.diverter.construct(owner, subject, arguments);
        }
    }

    /** Returns whether to ignore a constructor's exception. That of a replaced class runs only to set fields. */
    boolean ignoresFailure(Object subject, Throwable thrown) {
        DeclaredClass owner = isActive ? ownerOf(subject.getClass()) : null;
        return owner != null && running().peek() && !(thrown instanceof Guard.Interruption);
    }

    void endConstructor(Object subject) {
        DeclaredClass owner = isActive ? ownerOf(subject.getClass()) : null;
        if (owner != null) {
            if (running().pop()) {
                runningConstructors--;
            }
            recorder.leave(owner);
        }
    }

    /** Returns the nearest of the declared classes that a class is or extends, of those that pass a test, or null. */
    DeclaredClass nearest(Class<?> type, Predicate<DeclaredClass> test) {
        for (DeclaredClass declared : lineageOf(type)) {
            if (test.test(declared)) {
                return declared;
            }
        }
        return null;
    }

    /** Returns this thread's part of `constructors`. */
    private Deque<Boolean> running() {
        if (constructors.get() == null) {
            constructors.set(new ArrayDeque<>());
        }
        return constructors.get();
    }

    private boolean diverts(Plan plan) {
        return plan.diversion != null && runningConstructors == 0;
    }

    private Object divertOrRun(int site, Plan plan, Object self, Object subject, Object[] arguments) {
        if (!diverts(plan)) {
            bypassedSite = site;
            return Reflection.invoke(plan.method, self, arguments);
        }
        Diversion to = plan.diversion;
        Object answer = session.diverter.call(to.owner, to.declared, subject, arguments, to.returns);
        // A method that need return nothing may return its object, so that calls can be chained.
        boolean chains = answer == null && to.declared.returnsNothing && to.returns.raw.isInstance(self);
        return chains ? self : answer;
    }

    private Plan planFor(int site, Object subject) {
        Class<?> type = subject == null ? Void.class : subject.getClass();
        Plans ofType = latest;
        if (ofType.type != type) {
            ofType = plans.get(type);
            if (ofType == null) {
                ofType = new Plans(type, new Plan[project.siteCount()]);
                plans.put(type, ofType);
            }
            latest = ofType;
        }
        Plan[] known = ofType.bySite;
        if (known[site] == null) {
            known[site] = makePlan(site, subject == null ? project.load(project.site(site).text("class")) : type);
        }
        return known[site];
    }

    private Plan makePlan(int site, Class<?> type) {
        DeclaredClass owner = ownerOf(type);
        Method method = owner == null ? null : project.methodAt(site);
        if (method == null) {
            return NOTHING;
        }
        DeclaredMethod declared = owner.methodSpelt(method.getName());
        boolean records = declared == null
                ? owner.isWatched && !Modifier.isStatic(method.getModifiers())
                : owner.records(declared.name);
        // An overridden method is reached through super, and reflection could not call it again.
        boolean isOverridden = !project.methods().written(type, method.getName()).contains(method);
        return new Plan(owner, method, declared, diversionOf(method, type), records && !isOverridden);
    }

    /** Returns where a method's calls go for the objects of a class, or null. A subclass inherits a stand-in. */
    private Diversion diversionOf(Method method, Class<?> type) {
        for (DeclaredClass owner : lineageOf(type)) {
            Class<?> holder = owner == ownerOf(type) ? type : project.load(owner.binaryName);
            List<Method> overloads = project.methods().written(holder, method.getName());
            DeclaredMethod declared = owner.methodSpelt(method.getName());
            if (declared == null || !owner.diverts(declared.name) || !overloads.contains(method)) {
                continue;
            }
            boolean isHelper = method.getParameterCount() != declared.parameterCount && !declared.isVariadic
                    && overloads.stream().anyMatch(other -> other.getParameterCount() == declared.parameterCount);
            if (owner.isReplaced || !isHelper) {
                return new Diversion(owner, declared, JavaType.of(type).resolve(method.getGenericReturnType()));
            }
        }
        return null;
    }

    /** Returns whether a declared class is, or extends, the class of this binary name. */
    private boolean hasCodeOf(DeclaredClass declared, String binaryName) {
        return project.load(binaryName).isAssignableFrom(project.load(declared.binaryName));
    }

    /** Returns the nearest declared class that a class is or extends, or null. */
    private DeclaredClass ownerOf(Class<?> type) {
        List<DeclaredClass> lineage = lineageOf(type);
        return lineage.isEmpty() ? null : lineage.get(0);
    }

    /** Returns the declared classes that a class is or extends, nearest first. */
    private List<DeclaredClass> lineageOf(Class<?> type) {
        if (!lineages.containsKey(type)) {
            List<DeclaredClass> found = new ArrayList<>();
            if (Project.isStudents(type.getSuperclass())) {
                found.addAll(lineageOf(type.getSuperclass()));
            }
            for (DeclaredClass declared : session.declared.values()) {
                if (declared.isClass && type.getName().equals(declared.binaryName)) {
                    found.add(0, declared);
                }
            }
            lineages.put(type, found);
        }
        return lineages.get(type);
    }
}
