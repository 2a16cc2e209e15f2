package io.logboom.admin;

import io.logboom.log.Reasons;
import io.logboom.log.SafeText;
import io.logboom.spool.Spools;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A spool in {@code data_dir} that holds records, and that no output drains.
 *
 * @param error why it cannot be read, if it cannot
 */
record IdleSpool(
        String name, long records, long bytes, @Nullable String error) {
    static List<IdleSpool> in(Path dataDir, List<OutputStatus> outputs) {
        Set<String> drained = outputs.stream()
                .filter(output -> output.readings().containsKey(OutputStatus.SPOOL_BYTES))
                .map(OutputStatus::name)
                .collect(Collectors.toSet());
        try {
            return Spools.names(dataDir).stream()
                    .filter(name -> !drained.contains(name))
                    .map(name -> read(dataDir, name))
                    .filter(spool -> spool.records > 0 || spool.error != null)
                    .toList();
        } catch (IOException e) {
            return List.of(unreadable("folder", e));
        }
    }

    private static IdleSpool read(Path dataDir, String name) {
        try {
            Spools.Summary summary = Spools.summary(Spools.folder(dataDir, name));
            return new IdleSpool(SafeText.of(name), summary.records(), summary.bytes(), null);
        } catch (NoSuchFileException e) {
            // A replay is removing it.
            return new IdleSpool(name, 0, 0, null);
        } catch (IOException e) {
            return unreadable(name, e);
        }
    }

    private static IdleSpool unreadable(String name, IOException cause) {
        return new IdleSpool(SafeText.of(name), 0, 0, SafeText.of(Reasons.of(cause)));
    }
}
