package puzzle_grader.runtime;

import java.io.IOException;
import java.net.URL;
import java.util.Enumeration;

/** Finds the JDK's classes, resources and services, and nothing on the worker's class path. */
final class JdkLoader extends ClassLoader {
    /**
     * ServiceLoader looks in the modules of a loader's ancestors, and some of the JDK's modules, such as
     * jdk.random, belong to the system loader. So that is the parent, though nothing is asked of it.
     */
    JdkLoader() {
        super(getSystemClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return getPlatformClassLoader().loadClass(name);
    }

    @Override
    public URL getResource(String name) {
        return getPlatformClassLoader().getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return getPlatformClassLoader().getResources(name);
    }
}
