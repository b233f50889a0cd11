package puzzle_grader.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import puzzle_grader.protocol.Channel;
import puzzle_grader.protocol.Message;

/** The worker that runs one submission: a method for each request of the protocol. */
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
    public Message answer(Message request) throws Exception {
        return switch (request.text("op")) {
            case "install" -> install(request);
            case "reset" -> reset(request);
            case "load" -> load(request);
            case "call" -> withTraps(new Caller(session, request).answer());
            case "graph" -> graph(request);
            case "assign" -> assign(request);
            case "run" -> run(request);
            default -> throw new IllegalArgumentException(request.text("op"));
        };
    }

    private Message install(Message request) {
        project = new Project(request);
        guard = Hooks.guard = new Guard(project, request.number("sleep_seconds"));
        console = new Console(guard, request.number("output_bytes"));
        return new Message();
    }

    /** Forgets every object and every static field of the student's. */
    private Message reset(Message setup) throws ReflectiveOperationException {
        project.reload();
        Library.renew((Number) setup.get("seed"));
        console.connect();
        session = Hooks.session = new Session(project, guard, console, channel, setup);
        return withTraps(new Message());
    }

    /** Runs a class's static initialisers, and says what it derives from. */
    private Message load(Message request) {
        Message reply = new Message();
        Class<?> type = project.load(request.text("class"));
        reply.put("values", Project.lineage(type));
        Guard.Action initialise = () -> Class.forName(type.getName(), true, type.getClassLoader());
        return request.is("initialise") ? quietly(reply, initialise) : reply;
    }

    private Message graph(Message request) {
        Message reply = new Message();
        Object root = session.values.object(request.get("handle"));
        return quietly(reply, () -> reply.put("objects", new Graph(session).from(root)));
    }

    private Message assign(Message request) {
        Object subject = session.values.object(request.get("handle"));
        return quietly(
                new Message(), () -> new Graph(session).assign(subject, request.text("field"), request.get("value")));
    }

    private Message quietly(Message reply, Guard.Action action) {
        Console.State outer = console.separate(null);
        reply.put("problem", guard.attempt(action, project.cpuSeconds));
        console.restore(outer);
        return reply;
    }

    /** Runs the program, stopping to tell the judge whenever it waits for input. */
    private Message run(Message request) {
        byte[] marker = request.text("marker").getBytes(UTF_8);
        Console.State outer = console.separate(() -> waitForLine(marker));
        session.recorder.isOn = true;
        Message problem = guard.attempt(() -> startProgram(request.list("arguments")), request.number("seconds"));
        session.recorder.isOn = false;
        guard.allowance = 1;
        Message reply = showScreen(marker).with("problem", problem);
        console.restore(outer);
        return reply;
    }

    /** Since Java 25, main may lack its parameter or belong to an object. */
    private void startProgram(List<String> words) throws Throwable {
        Class<?> type = project.load(project.program);
        List<Method> mains = project.methodsNamed(type, "main");
        Object[] arguments = {words.toArray(new String[0])};
        Method main = mains.stream()
                .filter(each -> List.of(each.getParameterTypes()).equals(List.of(String[].class)))
                .findFirst()
                .orElse(mains.stream().filter(each -> each.getParameterCount() == 0).findFirst().orElse(null));
        if (main == null) {
            throw new NoSuchMethodError(type.getSimpleName() + " has no method main(String[] args)");
        }
        Object subject = Modifier.isStatic(main.getModifiers()) ? null : Caller.plainInstance(type);
        Caller.invoke(main, subject, main.getParameterCount() == 0 ? new Object[0] : arguments);
        guard.awaitThreads();
    }

    private byte[] waitForLine(byte[] marker) {
        Message question = showScreen(marker);
        question.putAll(project.askingPlace());
        session.recorder.leaveAllCalls();
        Message answer = session.ask("waiting", question);
        if (!answer.containsKey("line")) {
            throw guard.interrupt("abandoned", 0);
        }
        guard.allowance = answer.number("allowance");
        guard.setClock(answer.number("seconds"));
        return answer.get("line") == null ? null : channel.typed((answer.text("line") + "\n").getBytes(UTF_8));
    }

    private Message showScreen(byte[] marker) {
        channel.show(console.take(marker));
        return withTraps(new Message().with("events", session.recorder.take()));
    }

    private static Message withTraps(Message message) {
        message.put("traps", new ArrayList<>(Hooks.TRAPS.values()));
        Hooks.TRAPS.clear();
        return message;
    }
}
