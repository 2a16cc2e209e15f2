package io.logboom.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.encode.JsonText;
import io.logboom.time.Moment;
import io.logboom.time.StampWriter;

/** Writes encoded records as JSON lines that hold all that is needed to send them again. One thread's own. */
public final class RecordLines {
    private final byte[] output;
    private final StampWriter stamps = new StampWriter();
    private final Moment received = new Moment();

    public RecordLines(String output) {
        this.output = output.getBytes(UTF_8);
    }

    /** An empty failure, destination or key is left out. */
    public void append(Bytes out, String failure, byte[] destination, byte[] key, byte[] value, long receivedMicros) {
        received.setMicros(receivedMicros);
        out.append(Bytes.of("{\"received\":\""));
        stamps.append(out, received);
        out.append('"');
        appendField(out, "output", output);
        appendUnlessEmpty(out, "failure", failure.getBytes(UTF_8));
        appendUnlessEmpty(out, "destination", destination);
        appendUnlessEmpty(out, "key", key);
        appendField(out, "value", value);
        out.append(Bytes.of("}\n"));
    }

    private static void appendUnlessEmpty(Bytes out, String name, byte[] value) {
        if (value.length > 0) {
            appendField(out, name, value);
        }
    }

    /** Bytes that are not UTF-8 are also kept exactly, under {@code <name>_base64}. */
    private static void appendField(Bytes out, String name, byte[] value) {
        out.append(Bytes.of(",\"" + name + "\":"));
        if (!JsonText.appendQuoted(out, value, 0, value.length)) {
            out.append(Bytes.of(",\"" + name + "_base64\":\""));
            JsonText.appendBase64(out, value, 0, value.length);
            out.append('"');
        }
    }
}
