package puzzle_grader.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import puzzle_grader.protocol.Channel;
import puzzle_grader.protocol.Message;

/** Runs the student's program once, and reports to the judge whenever it waits for input. */
final class ProgramRunner {
    private final Session session;
    private final Channel channel;
    private final Message request;

    ProgramRunner(Session session, Channel channel, Message request) {
        this.session = session;
        this.channel = channel;
        this.request = request;
    }

    /** Runs the program to its end, and returns the reply. */
    Message run() {
        Console.State outer = session.console.enter(Console.State.forProgram(this::waitForLine));
        session.recorder.setOn(true);
        Message problem = session.guard.attempt(this::callMain, request.number("seconds"));
        session.recorder.setOn(false);
        session.guard.allow(1);
        Message reply = showScreen().with("problem", problem);
        session.console.restore(outer);
        return reply;
    }

    private void callMain() throws InterruptedException {
        Class<?> type = session.project.load(session.project.program);
        Method main = findMain(type);
        Object subject = Modifier.isStatic(main.getModifiers()) ? null : Reflection.plainInstance(type);
        Object[] arguments = {request.<String>list("arguments").toArray(new String[0])};
        Reflection.invoke(main, subject, main.getParameterCount() == 0 ? new Object[0] : arguments);
        session.guard.awaitThreads();
    }

    /** Returns the main method. Since Java 25, it may lack its parameter or belong to an object. */
    private Method findMain(Class<?> type) {
        for (List<?> parameters : List.of(List.of(String[].class), List.of())) {
            for (Method method : session.project.methods().written(type, "main")) {
                if (List.of(method.getParameterTypes()).equals(parameters)) {
                    return method;
                }
            }
        }
        throw new NoSuchMethodError(type.getSimpleName() + " has no method main(String[] args)");
    }

    private byte[] waitForLine() {
        Message question = showScreen().with("location", session.frames.inputLocation());
        session.recorder.leaveAllCalls();
        Message typed = session.ask("Waiting", question, "Typed");
        session.guard.allow(typed.number("allowance"));
        session.guard.setClock(typed.number("seconds"));
        return typed.get("line") == null ? null : channel.readTyped((typed.text("line") + "\n").getBytes(UTF_8));
    }

    /** Writes the output so far to the terminal, and returns a message with the recorded calls. */
    private Message showScreen() {
        channel.show(session.console.take(request.text("marker").getBytes(UTF_8)));
        return new Message().with("events", session.recorder.take());
    }
}
