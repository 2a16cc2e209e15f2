package io.logboom.file;

import io.logboom.batch.ChunkEncoder;
import io.logboom.encode.DestinationEncoder;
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
import java.nio.file.Files;
import java.nio.file.Path;

/** A file output's settings. {@code mode} is the permissions of new files. */
public record FileTarget(
        FilePaths paths, Format format, boolean escapesLineFeeds, int mode, int maxOpen, NameLimit limit)
        implements Target {

    @Override
    public ChunkEncoder encoder(String input) {
        Template path = paths.relative();
        return new ChunkEncoder(
                format.lineEncoder(input, escapesLineFeeds),
                path.isConstant() ? null : new DestinationEncoder(path, input, SafeName.Alphabet.FILE, limit),
                null);
    }

    @Override
    public void prepare() throws OperatorException {
        if (paths.isStandardOutput()) {
            return;
        }
        Path checked = paths.root();
        try {
            new Creator(mode).createFolders(checked);
            if (paths.relative().isConstant() && Files.exists(paths.onlyFile())) {
                checked = paths.onlyFile();
                if (Files.isDirectory(checked)) {
                    throw new IOException("it is a folder");
                }
                checked.getFileSystem().provider().checkAccess(checked, java.nio.file.AccessMode.WRITE);
            } else {
                // Permission bits do not tell the whole truth, least of all to root.
                Files.delete(Files.createTempFile(checked, ".logboom", null));
            }
        } catch (IOException e) {
            throw new OperatorException(
                    "cannot write to " + checked,
                    e,
                    "Let the user %s write there, or choose another place".formatted(System.getProperty("user.name")));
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
