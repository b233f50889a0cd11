package puzzle_grader.runtime;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import puzzle_grader.protocol.Channel;
import puzzle_grader.protocol.Message;

/** The worker that runs one submission. It has a method for each request of the protocol. */
public final class Main implements Channel.Service {
    private final Channel channel;
    private Project project;
    private Guard guard;
    private Console console;
    private Session session;

    private Main(Channel channel) {
        this.channel = channel;
    }

    public static void main(String[] arguments) throws Exception {
        Channel channel = new Channel(arguments[0]);
        channel.serve(new Main(channel));
    }

    @Override
    public Message reply(String name, Message request) throws ReflectiveOperationException {
        return switch (name) {
            case "InstallJava" -> install(request);
            case "Reset" -> reset(request.message("setup"));
            case "LoadClass" -> load(request);
            case "MakeCalls" -> new Caller(session, request).results();
            case "DescribeClass" -> describe(request);
            case "ReadGraph" -> readGraph(request);
            case "AssignField" -> assign(request);
            case "RunProgram" -> new ProgramRunner(session, channel, request).run();
            case "RunJUnit" -> new TestRunner(session, request).run();
            default -> throw new IllegalArgumentException("no request is called " + name);
        };
    }

    @Override
    public Map<String, Message> takeNotices() {
        Map<String, Message> notices = new LinkedHashMap<>();
        List<List<Object>> deferred = session == null ? List.of() : session.diverter.takeDeferred();
        if (!deferred.isEmpty()) {
            notices.put("Deferred", new Message().with("calls", deferred));
        }
        List<Message> traps = Hooks.takeTraps();
        if (!traps.isEmpty()) {
            notices.put("TrapsSprung", new Message().with("traps", traps));
        }
        List<List<Message>> stacks = session == null || session.tracer == null ? List.of() : session.tracer.take();
        if (!stacks.isEmpty()) {
            notices.put("LinesRun", new Message().with("stacks", stacks));
        }
        return notices;
    }

    private Message install(Message request) {
        Message limits = request.message("limits");
        project = new Project(request);
        guard = new Guard(new Frames(project), limits.number("sleep_seconds"));
        console = new Console(guard, limits.number("output_bytes"));
        return new Message();
    }

    /** Forgets every object and every static field of the student's. */
    private Message reset(Message setup) {
        project.reload();
        List<String> warnings = Library.reset(((Number) setup.get("seed")).longValue());
        console.connect();
        session = new Session(project, guard, console, channel, setup);
        Hooks.use(session);
        return new Message().with("warnings", warnings);
    }

    /** Runs a class's static initialisers, and names the classes that it derives from. */
    private Message load(Message request) {
        Class<?> type = project.load(request.text("binary_name"));
        Message reply = new Message().with("lineage", Reflection.lineage(type));
        Guard.Action initialise = () -> Class.forName(type.getName(), true, type.getClassLoader());
        return request.is("initialises") ? quietly(reply, initialise) : reply;
    }

    private Message describe(Message request) {
        Class<?> type = (Class<?>) session.handles.object(request.integer("number"));
        return new Message().with("shapes", new Shapes(session).withAncestors(type));
    }

    private Message readGraph(Message request) {
        Message reply = new Message();
        Object root = session.handles.object(request.integer("number"));
        return quietly(reply, () -> reply.put("objects", new Graph(session).from(root)));
    }

    private Message assign(Message request) {
        Object subject = session.handles.object(request.integer("number"));
        return quietly(
                new Message(), () -> new Graph(session).assign(subject, request.text("field"), request.get("value")));
    }

    /** Runs student code, drops what it prints, and adds any problem to the reply. */
    private Message quietly(Message reply, Guard.Action action) {
        Console.State outer = console.enter(Console.State.withoutInput());
        reply.put("problem", guard.attempt(action, project.cpuSeconds));
        console.restore(outer);
        return reply;
    }
}
