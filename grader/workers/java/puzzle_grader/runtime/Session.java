package puzzle_grader.runtime;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Channel;
import puzzle_grader.protocol.Message;

/** Everything between two resets. It decides which calls are recorded and which are diverted. */
final class Session {
    static final String CONSTRUCTOR = "__init__";
    static final String TEXT = "__str__";

    /** What to do at one hook, for the objects of one class. */
    private record Plan(Role role, Method method, String name, Message declared, boolean diverts, boolean records) {}

    private static final Plan NOTHING = new Plan(null, null, "", null, false, false);

    final Project project;
    final Guard guard;
    final Console console;
    final Values values;
    final Recorder recorder;
    final Diverter diverter;

    private final Channel channel;
    private final Map<String, Role> roles = new HashMap<>();
    private final Map<Class<?>, Role> rolesByClass = new HashMap<>();
    private final Map<Class<?>, Plan[]> plans = new HashMap<>();
    private final Map<Object, Object> announced = new IdentityHashMap<>();
    private final boolean hasHooks;
    /** The hook that `call` is about to come back to, and that must then let the call by. */
    private int passing = -1;
    /** How many constructors are running under a whole stand-in. Their calls are their own. */
    private int building;

    Session(Project project, Guard guard, Console console, Channel channel, Message setup) {
        this.project = project;
        this.guard = guard;
        this.console = console;
        this.channel = channel;
        values = new Values(project);
        recorder = new Recorder(this, setup.is("snapshots"));
        diverter = new Diverter(this, channel.deferred);
        for (Message declaration : project.declarations.values()) {
            roles.put(declaration.text("name"), new Role(declaration, setup));
        }
        hasHooks = !setup.list("stand_ins").isEmpty() || !setup.list("watched").isEmpty();
    }

    Role role(String name) {
        return roles.get(name);
    }

    Message ask(String kind, Message question) {
        boolean wasOn = recorder.isOn;
        recorder.isOn = false;
        Message answer = channel.ask(kind, question);
        recorder.isOn = wasOn;
        return answer;
    }

    boolean wants(int site, Object subject) {
        if (!hasHooks) {
            return false;
        }
        if (passing == site) {
            passing = -1;
            return false;
        }
        Plan plan = planFor(site, subject);
        return (plan.diverts && building == 0) || (plan.records && recorder.isOpenFor(plan.role.name));
    }

    Object call(int site, Object self, Object[] arguments) {
        Plan plan = planFor(site, self);
        Object subject = self == null ? project.load(plan.role.binaryName) : self;
        boolean records = plan.records && recorder.isOpenFor(plan.role.name);
        Recorder.Event event = records ? recorder.begin(plan.role, plan.name, subject, arguments) : null;
        Object result = null;
        try {
            if (plan.diverts && building == 0) {
                Object answer = diverter.call(plan.role, plan.declared, subject, arguments);
                // A method that need return nothing may return its object, for calls to be chained.
                boolean chains = answer == null && plan.declared.text("returns").equals("None")
                        && plan.method.getReturnType().isInstance(self);
                result = chains ? self : values.decode(answer, plan.method.getGenericReturnType());
            } else {
                passing = site;
                result = Caller.invoke(plan.method, self, arguments);
            }
            if (records) {
                recorder.end(event, result);
            }
            return result;
        } finally {
            if (records) {
                recorder.leave(plan.role.name);
            }
        }
    }

    /** Of the constructors that run for one object, the first with the declared parameters counts. */
    boolean beginBuilding(int site, Object subject, Object[] arguments) {
        Role role = hasHooks ? roleOf(subject.getClass()) : null;
        if (role == null) {
            return false;
        }
        boolean counts = arguments.length >= role.constructorParameters && !announced.containsKey(subject)
                && project.site(site).text("class").equals(role.binaryName);
        if (counts) {
            announce(role, subject, arguments);
        }
        if (role.skipsConstructor) {
            return true;
        }
        building += role.isWhole ? 1 : 0;
        recorder.enter(role.name);
        return false;
    }

    void announce(Role role, Object subject, Object[] arguments) {
        announced.put(subject, subject);
        if (role.isWatched && recorder.isOpenFor(role.name)) {
            recorder.note(role, subject, arguments);
        }
        if (role.hasStandIn) {
            diverter.construct(role, subject, arguments);
        }
    }

    /** Under a whole stand-in a constructor still runs, for the fields it sets, but may fail. */
    boolean forgives(Object subject, Throwable thrown) {
        Role role = hasHooks ? roleOf(subject.getClass()) : null;
        return role != null && role.isWhole && !(thrown instanceof Guard.Interruption);
    }

    void endBuilding(Object subject) {
        Role role = hasHooks ? roleOf(subject.getClass()) : null;
        if (role != null) {
            building -= role.isWhole ? 1 : 0;
            recorder.leave(role.name);
        }
    }

    private Plan planFor(int site, Object subject) {
        Class<?> type = subject == null ? Session.class : subject.getClass();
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
        Role role = roleOf(type);
        Method method = role == null ? null : project.methodAt(site);
        // An overridden method is reached through super, and reflection could not call it again.
        if (method == null || !project.methodsNamed(type, method.getName()).contains(method)) {
            return NOTHING;
        }
        Message declared = role.spelt(method.getName());
        if (declared == null) {
            boolean isOwnMove = role.isWatched && !Modifier.isStatic(method.getModifiers());
            return new Plan(role, method, method.getName(), null, false, isOwnMove);
        }
        String name = declared.text("name");
        List<Method> overloads = project.methodsNamed(type, method.getName());
        int count = declared.list("parameters").size();
        boolean isHelper = method.getParameterCount() != count && !declared.is("variadic")
                && overloads.stream().anyMatch(each -> each.getParameterCount() == count);
        boolean diverts = role.diverts(name) && (role.isWhole || !isHelper);
        return new Plan(role, method, name, declared, diverts, role.records(name));
    }

    private Role roleOf(Class<?> type) {
        if (!rolesByClass.containsKey(type)) {
            Role found = project.isStudents(type.getSuperclass()) ? roleOf(type.getSuperclass()) : null;
            for (Role role : roles.values()) {
                found = role.isClass && type.getName().equals(role.binaryName) ? role : found;
            }
            rolesByClass.put(type, found);
        }
        return rolesByClass.get(type);
    }
}
