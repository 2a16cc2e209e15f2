package io.logboom.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Makes files and folders with an output's {@code mode}, whatever the umask. */
final class Creator {
    private static final String MARK = "user:logboom";

    private final Set<PosixFilePermission> filePermissions;
    private final Set<PosixFilePermission> folderPermissions;

    Creator(int mode) {
        filePermissions = permissions(mode);
        // Whoever may read the files may enter their folders.
        folderPermissions = permissions(0700 | mode | (mode & 0444) >> 2);
    }

    private static Set<PosixFilePermission> permissions(int mode) {
        StringBuilder letters = new StringBuilder("rwxrwxrwx");
        for (int i = 0; i < letters.length(); i++) {
            if ((mode & (0400 >> i)) == 0) {
                letters.setCharAt(i, '-');
            }
        }
        return PosixFilePermissions.fromString(letters.toString());
    }

    /** Returns the folders that got a new entry, which must be synced for it to survive a power cut. */
    List<Path> createFile(Path file) throws IOException {
        Path folder = requireNonNull(file.getParent());
        List<Path> changed = createFolders(folder);
        Files.createFile(file, PosixFilePermissions.asFileAttribute(filePermissions));
        Files.setPosixFilePermissions(file, filePermissions);
        mark(file);
        changed.add(folder);
        return changed;
    }

    private static void mark(Path file) {
        try {
            Files.setAttribute(file, MARK, new byte[0]);
        } catch (IOException | UnsupportedOperationException e) {
            // With no extended attributes here, retention leaves the file alone until it has been rotated.
        }
    }

    /** Whether the file is known to have been made by logboom. */
    static boolean hasMade(Path file) {
        try {
            return Files.readAttributes(file, "user:*").containsKey(MARK.substring("user:".length()));
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }

    List<Path> createFolders(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return new ArrayList<>();
        }
        Path parent = requireNonNull(folder.getParent());
        List<Path> changed = createFolders(parent);
        Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(folderPermissions));
        // Setting the mode clears an inherited set-group-id bit, so only where the umask has taken something.
        if (!Files.getPosixFilePermissions(folder).equals(folderPermissions)) {
            Files.setPosixFilePermissions(folder, folderPermissions);
        }
        changed.add(parent);
        return changed;
    }
}
