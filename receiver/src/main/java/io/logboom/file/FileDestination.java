package io.logboom.file;

import io.logboom.batch.ChunkEncoder;
import io.logboom.encode.Template;
import io.logboom.log.OperatorException;
import io.logboom.output.OutputContext;
import io.logboom.spool.Destination;
import io.logboom.spool.Downstream;
import org.jspecify.annotations.Nullable;

/** Files that are written from a spool. */
public record FileDestination(FileTarget files, @Nullable Template key) implements Destination {
    @Override
    public ChunkEncoder encoder(String input) {
        return new ChunkEncoder(
                files.format().encoder(input),
                files.destinationEncoder(input),
                key == null ? null : key.encoder(input));
    }

    @Override
    public void prepare() throws OperatorException {
        files.prepare();
    }

    @Override
    public Downstream open(OutputContext context, Runnable wake) {
        context.stats().publish("records_overflowed_total", files.limit()::overflowed);
        return new FileSender(files, context);
    }
}
