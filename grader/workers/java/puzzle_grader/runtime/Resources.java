package puzzle_grader.runtime;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import puzzle_grader.protocol.Libraries;

/** Finds the classes in the course's jars, and the files that student code asks its class loader for. */
abstract class Resources extends URLClassLoader {
    private static final ClassLoader JDK = new JdkLoader();

    Resources() {
        super(new URL[0], JDK);
        for (File jar : Libraries.JARS) {
            addURL(urlOf(jar));
        }
    }

    /** Looks in the jars, then in the submission's folder, whose folders need not match its packages. */
    @Override
    public URL findResource(String name) {
        URL found = super.findResource(name);
        String rest = "/" + name;
        for (int slash = 0; found == null && slash >= 0; slash = rest.indexOf('/')) {
            rest = rest.substring(slash + 1);
            found = new File(rest).isFile() ? urlOf(new File(rest)) : null;
        }
        return found;
    }

    @Override
    public void close() {
        try {
            super.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static URL urlOf(File file) {
        try {
            return file.toURI().toURL();
        } catch (MalformedURLException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
