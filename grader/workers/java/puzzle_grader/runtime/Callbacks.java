package puzzle_grader.runtime;

import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import puzzle_grader.protocol.Message;

/** Makes Java objects for the check's functions and objects, and passes each use of one to the judge. */
final class Callbacks {
    private final Session session;
    /** The judge's number for each Java object that stands for one of the check's. */
    private final Map<Object, Integer> numbers = new IdentityHashMap<>();
    /** By the judge's number and the interface, so that what is passed twice is one object here too. */
    private final Map<List<Object>, Object> proxies = new HashMap<>();
    /** The name of the Python class of each exception that came from the check. */
    private final Map<Throwable, String> pythonClasses = new IdentityHashMap<>();

    Callbacks(Session session) {
        this.session = session;
    }

    /** Returns the judge's number for a value that stands for one of the check's objects, or null. */
    Integer numberOf(Object value) {
        return numbers.isEmpty() ? null : numbers.get(value);
    }

    void remember(Object value, int number) {
        numbers.put(value, number);
    }

    /** Returns an object of the type that calls back to the check's. Returns null unless the type is an interface. */
    Object implement(CheckObject object, JavaType type) {
        if (type.raw == Iterator.class && object.has("__next__")) {
            Iterator<Object> items = new CheckIterator(object, type.argument(0));
            remember(items, object.number());
            return items;
        }
        if (type.raw == Stream.class && object.has("__iter__")) {
            Iterator<Object> items = iterate(object, type.argument(0));
            return StreamSupport.stream(Spliterators.spliteratorUnknownSize(items, Spliterator.ORDERED), false);
        }
        if (!type.raw.isInterface() && type.raw != Object.class) {
            return null;
        }
        return proxies.computeIfAbsent(List.of(object.number(), type.raw), key -> newProxy(object, type));
    }

    /** Returns an iterator over one of the check's iterables. */
    Iterator<Object> iterate(CheckObject iterable, JavaType itemType) {
        Codec codec = new Codec(session);
        return new CheckIterator((CheckObject) ask(iterable, "operator", "__iter__", codec), itemType);
    }

    /** Has the judge do an action to one of the check's objects, and returns the result as a Java type. */
    Object call(CheckObject object, String action, String name, JavaType returns, Object... arguments) {
        Codec codec = new Codec(session);
        return codec.convert(ask(object, action, name, codec, arguments), returns);
    }

    /** Returns the Java exception for one that the check has raised or passed. */
    Throwable exception(Message error) {
        String pythonClass = error.message("class").text("name");
        List<Object> arguments = error.list("arguments");
        Throwable made = Exceptions.inJdk(pythonClass, arguments.isEmpty() ? "" : String.valueOf(arguments.get(0)));
        pythonClasses.put(made, pythonClass);
        remember(made, error.integer("number"));
        return made;
    }

    /** Returns whether an exception came from the check, where it was of this class. */
    boolean wasRaisedAs(Throwable thrown, String pythonClass) {
        return pythonClass.equals(pythonClasses.get(thrown));
    }

    private Object newProxy(CheckObject object, JavaType type) {
        Class<?>[] interfaces = {};
        if (type.raw.isInterface()) {
            interfaces = new Class<?>[] {type.raw};
        } else if (object.has("__lt__")) {
            interfaces = new Class<?>[] {Comparable.class};
        }
        ClassLoader loader =
                Project.isStudents(type.raw) ? type.raw.getClassLoader() : ClassLoader.getSystemClassLoader();
        Object proxy = Proxy.newProxyInstance(loader, interfaces, new CallbackHandler(this, object, type));
        remember(proxy, object.number());
        return proxy;
    }

    /** Sends a Callback, and returns the decoded answer. What the check raised is thrown. */
    private Object ask(CheckObject object, String action, String name, Codec codec, Object... arguments) {
        session.guard.rethrowInterruption();
        List<Object> encoded = codec.encodeAll(arguments);
        if (encoded.stream().anyMatch(Codec::isOversize)) {
            throw session.guard.interrupt("oversize");
        }
        Message question = new Message()
                .with("number", object.number())
                .with("action", action)
                .with("name", name)
                .with("arguments", encoded)
                .with("keywords", Map.of())
                .with("changes", null)
                .with("printed", session.console.takeTextIfFollowed());
        Message answer = session.ask("Callback", question, "CallbackAnswer");
        Object value = codec.decode(answer.get("value"));
        Object raised = codec.decode(answer.get("exception"));
        codec.apply(answer.message("changes"));
        if (raised instanceof Throwable thrown) {
            throw Reflection.unchecked(thrown);
        }
        return value;
    }

    /** One of the check's iterators. It fetches an item early only when it is asked whether there is one. */
    private final class CheckIterator implements Iterator<Object> {
        private final CheckObject source;
        private final JavaType itemType;
        private Object fetched;
        private boolean hasFetched;
        private boolean hasEnded;

        CheckIterator(CheckObject source, JavaType itemType) {
            this.source = source;
            this.itemType = itemType;
        }

        @Override
        public boolean hasNext() {
            if (!hasFetched && !hasEnded) {
                try {
                    fetched = call(source, "operator", "__next__", itemType);
                    hasFetched = true;
                } catch (RuntimeException thrown) {
                    if (!wasRaisedAs(thrown, "StopIteration")) {
                        throw thrown;
                    }
                    hasEnded = true;
                }
            }
            return hasFetched;
        }

        @Override
        public Object next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            hasFetched = false;
            return fetched;
        }
    }
}
