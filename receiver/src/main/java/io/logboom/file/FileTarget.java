package io.logboom.file;

import io.logboom.batch.ChunkEncoder;
import io.logboom.encode.DestinationEncoder;
import io.logboom.encode.Encoder;
import io.logboom.encode.Format;
import io.logboom.encode.NameLimit;
import io.logboom.encode.SafeName;
import io.logboom.encode.Template;
import io.logboom.log.OperatorException;
import io.logboom.output.OutputContext;
import io.logboom.output.Sink;
import io.logboom.output.Target;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A file output's settings.
 *
 * @param mode the permissions of new files
 * @param rotationRequests those that {@link #rotateNow} has made, for the open sink to answer
 */
public record FileTarget(
        FilePaths paths,
        Format format,
        boolean escapesLineFeeds,
        int mode,
        int maxOpen,
        NameLimit limit,
        Keeping keeping,
        Archives archives,
        RotationRequests rotationRequests)
        implements Target {

    @Override
    public ChunkEncoder encoder(String input) {
        return new ChunkEncoder(format.lineEncoder(input, escapesLineFeeds), destinationEncoder(input), null);
    }

    /** Null where the path is the same for all records. */
    public @Nullable Encoder destinationEncoder(String input) {
        Template path = paths.relative();
        return path.isConstant() ? null : new DestinationEncoder(path, input, SafeName.Alphabet.FILE, limit);
    }

    /** Has an output with a constant path rotate its file, so that all it has written is in closed files. */
    public CompletableFuture<Void> rotateNow() {
        return rotationRequests.add();
    }

    @Override
    public void prepare() throws OperatorException {
        if (paths.isStandardOutput()) {
            return;
        }
        Path checked = paths.root();
        try {
            for (Path changed : new Creator(mode).createFolders(checked)) {
                Durability.sync(changed);
            }
            if (paths.relative().isConstant() && Files.exists(paths.onlyFile())) {
                checked = paths.onlyFile();
                if (Files.isDirectory(checked)) {
                    throw new IOException("it is a folder");
                }
                checked.getFileSystem().provider().checkAccess(checked, AccessMode.WRITE);
            } else {
                // Permission bits do not tell the whole truth, least of all to root.
                Files.delete(Files.createFile(checked.resolve(".logboom-" + System.nanoTime())));
            }
        } catch (IOException e) {
            throw OperatorException.cannotWrite(checked.toString(), e);
        }
    }

    @Override
    public Sink open(OutputContext context) {
        context.stats().publish("records_overflowed_total", limit::overflowed);
        return new FileSink(this, context);
    }

    @Override
    public Sink preview(PrintStream out) {
        return chunk -> out.write(chunk.values().array(), 0, chunk.values().length());
    }

    @Override
    public boolean sharesFilesWith(Target other) {
        return other instanceof FileTarget files && paths.pattern(null).canCollideWith(files.paths.pattern(null));
    }
}
