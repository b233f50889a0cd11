package puzzle_grader.protocol;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Reads lines as bytes, which spares decoding them. */
final class LineReader {
    private final InputStream stream;
    private final byte[] buffer = new byte[8192];
    private int start;
    private int end;

    LineReader(InputStream stream) {
        this.stream = stream;
    }

    /** Returns the next line without its line end, or null at the end of the stream. */
    byte[] next() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (end >= 0) {
            int stop = lineEnd();
            line.write(buffer, start, stop - start);
            if (stop < end) {
                start = stop + 1;
                return line.toByteArray();
            }
            start = 0;
            end = stream.read(buffer);
        }
        return null;
    }

    private int lineEnd() {
        int at = start;
        while (at < end && buffer[at] != '\n') {
            at++;
        }
        return at;
    }
}
