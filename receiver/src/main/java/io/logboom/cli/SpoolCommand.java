package io.logboom.cli;

import io.logboom.batch.Chunk;
import io.logboom.bytes.Bytes;
import io.logboom.config.Values;
import io.logboom.log.OperatorException;
import io.logboom.log.SafeText;
import io.logboom.output.RecordLines;
import io.logboom.spool.SpooledRecord;
import io.logboom.spool.Spools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Read a spool, whether or not the service is running. Changes nothing.",
        subcommands = {SpoolCommand.Inspect.class, SpoolCommand.Dump.class},
        synopsisSubcommandLabel = "COMMAND")
final class SpoolCommand {
    /** Finds the spools that are meant, and reads each. */
    abstract static class Reading implements Callable<Integer> {
        @Mixin
        private final ServiceOption service = new ServiceOption();

        @Parameters(
                arity = "0..1",
                paramLabel = "SPOOL",
                description = "An output's name, or the path of a spool's folder. Default: all.")
        private String spool = "";

        private boolean damaged;

        abstract void read(Path folder) throws IOException;

        void reportDamage(String line) {
            damaged = true;
            System.err.println("logboom: " + line);
        }

        @Override
        public Integer call() throws OperatorException {
            try {
                for (Path folder : folders()) {
                    read(folder);
                }
            } catch (IOException e) {
                throw new OperatorException(
                        "cannot read the spool", e, "Check its name, and run this as root or as logboom's user");
            }
            return damaged ? 1 : 0;
        }

        private List<Path> folders() throws OperatorException, IOException {
            if (spool.contains("/")) {
                if (Files.isDirectory(Path.of(spool)) && !Spools.isSpool(Path.of(spool))) {
                    throw OperatorException.usage(spool + " is no spool. Name a folder in data_dir/spool");
                }
                return List.of(Path.of(spool));
            }
            Path dataDir = service.dataDir();
            if (!spool.isEmpty()) {
                return List.of(Spools.existingFolder(dataDir, spool));
            }
            List<String> names = Spools.names(dataDir);
            if (names.isEmpty()) {
                System.err.println("There is no spool in " + dataDir);
            }
            return names.stream().map(name -> Spools.folder(dataDir, name)).toList();
        }
    }

    @Command(name = "inspect", description = "Show how much each spool holds.")
    static final class Inspect extends Reading {
        @Option(names = "--verify", description = "Also read every waiting record, and exit with 1 if any is damaged.")
        private boolean verify;

        @Override
        void read(Path folder) throws IOException {
            Spools.Summary spool = Spools.summary(folder);
            System.out.printf(
                    "%s: %d records waiting, %s in %d segments%s%s%n",
                    SafeText.of(spool.name()),
                    spool.records(),
                    Values.sizeText(spool.bytes()),
                    spool.segments(),
                    spool.cursorIsLost() ? "; its cursor is unreadable, so it starts at the oldest segment" : "",
                    spool.damagedFiles() > 0 ? "; %d damaged chunks set aside".formatted(spool.damagedFiles()) : "");
            if (verify) {
                Spools.read(folder, _ -> true, this::reportDamage);
            }
        }
    }

    @Command(
            name = "dump",
            description = "Print the waiting records as JSON lines, oldest first. Exits with 1 if any is damaged.")
    static final class Dump extends Reading {
        private final Bytes lines = new Bytes();

        @Override
        void read(Path folder) throws IOException {
            RecordLines format = new RecordLines(folder.toFile().getName());
            Spools.read(folder, chunk -> print(format, chunk), this::reportDamage);
        }

        private boolean print(RecordLines format, Chunk chunk) {
            lines.clear();
            for (int i = 0; i < chunk.count(); i++) {
                SpooledRecord record = SpooledRecord.of(chunk, i);
                format.append(lines, "", record.destination(), record.key(), record.value(), record.receivedMicros());
            }
            System.out.write(lines.array(), 0, lines.length());
            return !System.out.checkError();
        }
    }
}
