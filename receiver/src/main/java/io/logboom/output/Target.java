package io.logboom.output;

import io.logboom.batch.ChunkEncoder;
import io.logboom.log.OperatorException;
import io.logboom.stats.OutputStats;
import java.io.IOException;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Where an output writes, as its config says. Safe to share between threads. */
public interface Target {
    /** Makes one lane's encoder. */
    ChunkEncoder encoder(String input);

    /** Finds out, before anything runs or changes, whether it could be written. */
    void prepare() throws OperatorException;

    /** Called on the output's thread, and again after a while if it fails. */
    Sink open(OutputContext context) throws IOException;

    /** A sink that prints what this target would write, and touches no file or socket. */
    Sink preview(PrintStream out);

    /** Whether the other must be closed before this is opened. */
    boolean sharesFilesWith(Target other);

    /** The files that a spool is emptied into; for any other target, itself. */
    default Target lastStop() {
        return this;
    }

    /** Why a reload may not replace it with {@code successor}, or remove it where that is null; else null. */
    default @Nullable String objectionToReplacing(@Nullable Target successor, OutputStats stats) {
        return null;
    }
}
