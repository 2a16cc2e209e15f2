package io.logboom.spool;

import io.logboom.batch.ChunkEncoder;
import io.logboom.log.OperatorException;
import io.logboom.output.OutputContext;
import io.logboom.output.Sink;
import io.logboom.output.Target;
import io.logboom.stats.OutputStats;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An output whose records pass through the spool in {@code folder}. */
public record SpooledTarget(Path folder, SpoolLimits limits, Destination destination) implements Target {
    @Override
    public ChunkEncoder encoder(String input) {
        return destination.encoder(input);
    }

    @Override
    public void prepare() throws OperatorException {
        destination.prepare();
        try {
            DiskFolder disk = DiskFolder.create(folder);
            disk.openToWrite(CursorFile.NAME).close();
            Map.Entry<Long, Long> last = Segment.list(disk).lastEntry();
            if (last != null) {
                new SegmentScanner(disk, last.getKey()).close();
            }
        } catch (IOException e) {
            throw new OperatorException("cannot use the spool " + folder, e, "Nothing in it was changed");
        }
    }

    @Override
    public Sink open(OutputContext context) throws IOException {
        return new SpooledSink(this, context);
    }

    @Override
    public Sink preview(PrintStream out) {
        return destination.preview(out);
    }

    @Override
    public boolean sharesFilesWith(Target other) {
        return other instanceof SpooledTarget spooled && spooled.folder.equals(folder);
    }

    @Override
    public Target lastStop() {
        return Objects.requireNonNullElse(destination.files(), this);
    }

    @Override
    public @Nullable String objectionToReplacing(@Nullable Target successor, OutputStats stats) {
        long waiting = stats.taken() - Spools.settled(stats);
        if (waiting <= 0 || (successor != null && sharesFilesWith(successor))) {
            return null;
        }
        return ("the output \"%s\" still has %d records in its spool, which this config would leave behind. Keep the output"
                        + " until they are delivered; or restart, and send them with \"logboom replay --spool %1$s --output NEW\"")
                .formatted(folder.getFileName(), waiting);
    }
}
