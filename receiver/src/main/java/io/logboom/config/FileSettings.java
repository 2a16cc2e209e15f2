package io.logboom.config;

import io.logboom.encode.Format;
import io.logboom.encode.NameLimit;
import io.logboom.file.Archives;
import io.logboom.file.Compression;
import io.logboom.file.FilePaths;
import io.logboom.file.FileTarget;
import io.logboom.file.Keeping;
import io.logboom.file.PathPattern;
import io.logboom.file.RotationRequests;
import io.logboom.output.DeadLetters;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads file outputs, and refuses those whose paths can collide. */
final class FileSettings {
    private static final int DEFAULT_MODE = 0640;
    private static final int DEFAULT_MAX_OPEN = 1000;
    private static final int DEFAULT_MAX_PATHS = 100_000;
    private static final Keeping DAILY = new Keeping(
            Keeping.NO_LIMIT, TimeUnit.DAYS.toMillis(1), Compression.ZSTD, Keeping.NO_LIMIT, Keeping.NO_LIMIT);

    private final Path dataDir;
    private final Map<String, List<PathPattern>> patternsByOutput = new LinkedHashMap<>();

    FileSettings(Path dataDir) {
        this.dataDir = dataDir;
    }

    /** Null if it has a problem. */
    @Nullable
    FileTarget read(String name, Setting output, Format format, List<InputConfig> feeding) {
        Setting file = output.get("file");
        FilePaths paths = file.required("file: \"logs/{host}.log\"", text -> FilePaths.parse(text, file::resolve));
        boolean escapesLineFeeds = output.get("newlines").choice(true, Map.of("escape", true, "keep", false));
        int mode = output.get("mode").value(DEFAULT_MODE, FileSettings::mode);
        int maxOpen = output.get("max_open").integer(DEFAULT_MAX_OPEN, 1, 1_000_000);
        NameLimit limit = nameLimit(output);
        Keeping keeping = keeping(output, Keeping.FOREVER);
        if (paths == null) {
            return null;
        }
        List<PathPattern> patterns =
                feeding.stream().map(input -> paths.pattern(input.name())).toList();
        refuseCollisions(name, file, patterns);
        if (paths.isStandardOutput() && !keeping.equals(Keeping.FOREVER)) {
            file.problem("standard output cannot be rotated or retained. Remove rotate and retain");
        } else if (output.get("retain").isPresent() && !output.get("rotate").isPresent() && !paths.isDated()) {
            output.get("retain")
                    .note("never deletes a file that is still written to. Add rotate, or {date} to the path");
        }
        return new FileTarget(
                paths,
                format,
                escapesLineFeeds,
                mode,
                maxOpen,
                limit,
                keeping,
                new Archives(paths, patterns),
                new RotationRequests());
    }

    /** With {input} in the path, the inputs that feed an output decide which files it compresses and deletes. */
    String fingerprint(String name) {
        return patternsByOutput.getOrDefault(name, List.of()).stream()
                .map(PathPattern::toString)
                .distinct()
                .sorted()
                .toList()
                .toString();
    }

    static NameLimit nameLimit(Setting output) {
        return new NameLimit(output.get("max_paths").integer(DEFAULT_MAX_PATHS, 1, 10_000_000));
    }

    static FileTarget deadLetters(Setting deadLetter, Path dataDir) {
        FilePaths paths = FilePaths.parse("dead-letter.jsonl", DeadLetters.folderIn(dataDir)::resolve);
        Archives archives = new Archives(paths, List.of(paths.pattern(null)));
        return new FileTarget(
                paths,
                Format.JSON,
                true,
                DEFAULT_MODE,
                1,
                new NameLimit(1),
                keeping(deadLetter, DAILY),
                archives,
                new RotationRequests());
    }

    private static Keeping keeping(Setting output, Keeping defaults) {
        Setting rotate = output.get("rotate");
        Setting retain = output.get("retain");
        Keeping keeping = new Keeping(
                rotate.get("size").size(defaults.rotateBytes(), 1, Long.MAX_VALUE),
                rotate.get("every").value(defaults.periodMillis(), FileSettings::millis),
                rotate.get("compress")
                        .choice(
                                defaults.compression(),
                                Map.of("zstd", Compression.ZSTD, "gzip", Compression.GZIP, "none", Compression.NONE)),
                retain.get("age").value(defaults.retainMillis(), FileSettings::millis),
                retain.get("size").size(defaults.retainBytes(), 1, Long.MAX_VALUE));
        if (rotate.isMapping()
                && defaults.equals(Keeping.FOREVER)
                && !rotate.get("size").isPresent()
                && !rotate.get("every").isPresent()) {
            rotate.problem("does not say when. Add size: 1GiB, or every: 1d");
        }
        return keeping;
    }

    private static long millis(String text) {
        return Values.duration(text).toMillis();
    }

    private void refuseCollisions(String name, Setting file, List<PathPattern> patterns) {
        if (patterns.stream().anyMatch(pattern -> pattern.canReachInto(dataDir))) {
            file.problem("can name a file in data_dir (%s). Give each a folder of its own".formatted(dataDir));
        }
        patternsByOutput.forEach((other, taken) -> {
            if (patterns.stream().anyMatch(pattern -> taken.stream().anyMatch(pattern::canCollideWith))) {
                file.problem(
                        "can name the same file as the output \"%s\". Give each a folder of its own".formatted(other));
            }
        });
        patternsByOutput.put(name, patterns);
    }

    private static int mode(String text) {
        if (!text.matches("(0o?)?[2367][0-7][0-7]")) {
            throw new IllegalArgumentException(
                    "\"%s\" is not an octal mode that lets the owner write. Use one such as \"0640\"".formatted(text));
        }
        return Integer.parseInt(text.substring(text.length() - 3), 8);
    }
}
