package puzzle_grader.runtime;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import puzzle_grader.protocol.Message;

/** Finds the student's lines in a stack trace. */
final class Frames {
    private final Project project;

    Frames(Project project) {
        this.project = project;
    }

    /** Returns the student's frames, outermost first, less those that only passed a call to their hook. */
    List<Message> of(Throwable thrown) {
        List<Message> frames = new ArrayList<>();
        boolean calledHook = false;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (project.fileOf(frame.getClassName()) != null && !calledHook && frame.getLineNumber() > 0) {
                frames.add(0, location(frame).with("function", functionName(frame)));
            }
            calledHook = frame.getClassName().equals(Hooks.class.getName()) && frame.getMethodName().equals("call");
        }
        return frames;
    }

    /** Returns the student's line that is reading input, or null. A helper that is given the prompt is skipped. */
    Message inputLocation() {
        Message found = null;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (project.fileOf(frame.getClassName()) != null) {
                if (found != null || !takesText(frame)) {
                    return location(frame);
                }
                found = location(frame);
            }
        }
        return found;
    }

    private Message location(StackTraceElement frame) {
        return new Message().with("file", project.fileOf(frame.getClassName())).with("line", frame.getLineNumber());
    }

    private static String functionName(StackTraceElement frame) {
        if (frame.getMethodName().equals("<init>")) {
            return frame.getClassName().substring(frame.getClassName().lastIndexOf('.') + 1);
        }
        return frame.getMethodName().startsWith("lambda$") ? "a lambda" : frame.getMethodName();
    }

    private boolean takesText(StackTraceElement frame) {
        for (Method method : project.methods().written(project.load(frame.getClassName()), frame.getMethodName())) {
            if (Arrays.asList(method.getParameterTypes()).contains(String.class)) {
                return true;
            }
        }
        return false;
    }
}
