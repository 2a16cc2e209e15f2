package io.logboom.config;

import io.logboom.encode.Format;
import io.logboom.encode.NameLimit;
import io.logboom.file.FilePaths;
import io.logboom.file.FileTarget;
import io.logboom.file.PathPattern;
import io.logboom.output.DeadLetters;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads file outputs, and refuses those whose paths can collide. */
final class FileSettings {
    private static final int DEFAULT_MODE = 0640;
    private static final int DEFAULT_MAX_OPEN = 1000;
    private static final int DEFAULT_MAX_PATHS = 100_000;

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
        int maxPaths = output.get("max_paths").integer(DEFAULT_MAX_PATHS, 1, 10_000_000);
        if (paths == null) {
            return null;
        }
        refuseCollisions(
                name,
                file,
                feeding.stream().map(input -> paths.pattern(input.name())).toList());
        return new FileTarget(paths, format, escapesLineFeeds, mode, maxOpen, new NameLimit(maxPaths));
    }

    @SuppressWarnings("UnusedVariable")
    static FileTarget deadLetters(Setting deadLetter, Path dataDir) {
        FilePaths paths = FilePaths.parse("dead-letter.jsonl", DeadLetters.folderIn(dataDir)::resolve);
        return new FileTarget(paths, Format.JSON, true, DEFAULT_MODE, 1, new NameLimit(1));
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
