package puzzle_grader.runtime;

import java.util.LinkedHashMap;
import java.util.Map;
import puzzle_grader.protocol.Channel;
import puzzle_grader.protocol.Message;

/** The parts of the worker that last from one reset to the next. */
final class Session {
    final Project project;
    final Guard guard;
    final Console console;
    final Frames frames;
    /** The declared classes, by the names that checks use. */
    final Map<String, DeclaredClass> declared = new LinkedHashMap<>();
    final Handles handles;
    final Callbacks callbacks;
    final Recorder recorder;
    final Diverter diverter;
    final Interceptor interceptor;
    /** The codec for containers that stay shared from one request to the next. */
    final Codec lasting;
    /** Null unless a failure is being run again to find its cause. */
    final LineTracer tracer;
    /** The kind of trap that is to be put right in this run, or "". */
    final String mended;
    /** Whether the session is for counting work. */
    final boolean countsWork;

    private final Channel channel;

    Session(Project project, Guard guard, Console console, Channel channel, Message setup) {
        this.project = project;
        this.guard = guard;
        this.console = console;
        this.channel = channel;
        for (Message binding : project.bindings) {
            String name = binding.text("name");
            declared.put(name, new DeclaredClass(binding, project.declaredMethods.get(name), setup));
        }
        frames = new Frames(project);
        tracer = setup.is("traces") ? new LineTracer(frames) : null;
        mended = setup.get("mended") == null ? "" : setup.message("mended").text("kind");
        countsWork = setup.is("counts_work");
        handles = new Handles(declared.values());
        callbacks = new Callbacks(this);
        recorder = new Recorder(this, setup.is("snapshots"));
        diverter = new Diverter(this);
        interceptor = new Interceptor(this, setup);
        lasting = new Codec(this);
    }

    /** Asks the judge a question, and returns the answer. An answer of another name stops the student's code. */
    Message ask(String name, Message question, String answerName) {
        boolean wasOn = recorder.setOn(false);
        Channel.Received answer = channel.ask(name, question);
        recorder.setOn(wasOn);
        if (!answer.name().equals(answerName)) {
            throw guard.interrupt("abandoned");
        }
        return answer.body();
    }
}
