package io.logboom.admin;

import io.logboom.log.SafeText;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A spool in {@code data_dir} that no output drains. */
record IdleSpool(String name, long bytes) {
    static List<IdleSpool> in(Path dataDir, List<OutputStatus> outputs) {
        Set<String> drained = outputs.stream()
                .filter(output -> output.readings().containsKey(OutputStatus.SPOOL_BYTES))
                .map(OutputStatus::name)
                .collect(Collectors.toSet());
        return entries(dataDir.resolve("spool").toFile())
                .filter(folder -> folder.isDirectory() && !drained.contains(folder.getName()))
                .map(folder -> new IdleSpool(
                        SafeText.of(folder.getName()),
                        entries(folder).mapToLong(File::length).sum()))
                .toList();
    }

    /** None if the folder is not there, as when a replay has just removed it. */
    private static Stream<File> entries(File folder) {
        return Stream.ofNullable(folder.listFiles()).flatMap(Arrays::stream).sorted();
    }
}
