package io.logboom.spool;

import io.logboom.batch.ChunkEncoder;
import io.logboom.bytes.Bytes;
import io.logboom.log.OperatorException;
import io.logboom.output.OutputContext;
import io.logboom.output.Sink;
import io.logboom.output.Target;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Where a spool's records go, as the config says. Safe to share between threads. */
public interface Destination {
    /** Makes one lane's encoder. */
    ChunkEncoder encoder(String input);

    /** Finds out, before anything runs or changes, whether it could be written. */
    default void prepare() throws OperatorException {}

    /**
     * Called on the spool's reading thread. The downstream reports its health to the context's stats, but leaves the
     * counting of records to its parcels. Any thread may run {@code wake} to have it ticked.
     */
    Downstream open(OutputContext context, Runnable wake);

    /** Set if the records end in files. */
    default @Nullable Target files() {
        return null;
    }

    /** A sink that prints what would be sent, one value a line, and touches no file or socket. */
    default Sink preview(PrintStream out) {
        return chunk -> {
            Bytes lines = new Bytes();
            for (int i = 0; i < chunk.count(); i++) {
                lines.append(chunk.values().array(), chunk.valueStart(i), chunk.valueEnd(i));
                lines.append('\n');
            }
            out.write(lines.array(), 0, lines.length());
        };
    }
}
