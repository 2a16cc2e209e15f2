package io.logboom.file;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files that one output has on disk. A rotated one is named {@code NAME.20270104T101500.000Z}, and then gets its
 * compression's ending.
 *
 * <p>Threads: any. The output's thread claims a path for as long as it has it open, and no one else touches it then.
 * Whoever changes rotated files does so under {@link #hold}.
 */
public final class Archives {
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern(
                    "'.'uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Pattern ROTATED = Pattern.compile("(.*)\\.\\d{8}T\\d{6}\\.\\d{3}Z(\\.zst|\\.gz)?(\\.part)?");
    private static final String PARTIAL = ".part";

    enum State {
        /** Under the name that records are written to. */
        LIVE,
        ROTATED,
        /** A copy that a crash has interrupted. */
        PARTIAL
    }

    record Found(Path path, State state, long bytes, long modifiedMillis) {}

    /** Writes the new contents of a file. */
    @FunctionalInterface
    public interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Keeps compression and retention away until it is closed, by the thread that took it. */
    public interface Hold extends AutoCloseable {
        @Override
        void close();
    }

    private final FilePaths paths;
    private final List<PathPattern> patterns;
    private final ReentrantLock housekeeping = new ReentrantLock(true);
    private final Set<Path> claimed = new HashSet<>();
    private long lastStampMillis;

    public Archives(FilePaths paths, List<PathPattern> patterns) {
        this.paths = paths;
        this.patterns = patterns;
    }

    public Hold hold() {
        housekeeping.lock();
        return housekeeping::unlock;
    }

    /** The rotated files, oldest first. Call under {@link #hold}, or they may be renamed meanwhile. */
    public List<Path> closedFiles() throws IOException {
        List<Path> rotated = scan().stream()
                .filter(file -> file.state == State.ROTATED)
                .map(Found::path)
                .sorted()
                .toList();
        // A crash may have left both a file and its compressed copy, which is complete.
        return rotated.stream().filter(file -> !hasCompressedCopy(file)).toList();
    }

    /** Reads a rotated file, decompressed. */
    public static InputStream open(Path file) throws IOException {
        return Compression.of(file).decompress(Files.newInputStream(file));
    }

    /** Replaces a rotated file's contents at one stroke, keeping its compression. Call under {@link #hold}. */
    public static void rewrite(Path file, Contents contents) throws IOException {
        write(file, file, contents);
    }

    /** Deletes a rotated file for good. Call under {@link #hold}. */
    public static void delete(Path file) throws IOException {
        Files.delete(file);
        Durability.sync(requireNonNull(file.getParent()));
    }

    /** The target appears only once it is whole and synced, with the mode and age of {@code like}. */
    static void write(Path target, Path like, Contents contents) throws IOException {
        Path partial = Path.of(target + PARTIAL);
        try {
            Set<PosixFilePermission> mode = Files.getPosixFilePermissions(like);
            Files.deleteIfExists(partial);
            Files.createFile(partial, PosixFilePermissions.asFileAttribute(mode));
            try (OutputStream out = new BufferedOutputStream(
                    Compression.of(target).compress(Files.newOutputStream(partial)), 1 << 16)) {
                contents.writeTo(out);
            }
            Files.setPosixFilePermissions(partial, mode);
            Files.setLastModifiedTime(partial, Files.getLastModifiedTime(like));
            Durability.sync(partial);
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            Durability.sync(requireNonNull(target.getParent()));
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    static boolean hasCompressedCopy(Path file) {
        return Files.exists(Path.of(file + Compression.ZSTD.ending))
                || Files.exists(Path.of(file + Compression.GZIP.ending));
    }

    synchronized void claim(Path live) {
        claimed.add(live);
    }

    synchronized void release(Path live) {
        claimed.remove(live);
    }

    /** Renames a live file that is not open, and never onto another. Returns false if it is open. */
    synchronized boolean rotate(Path live) throws IOException {
        if (claimed.contains(live)) {
            return false;
        }
        Path rotated;
        do {
            lastStampMillis = Math.max(lastStampMillis + 1, System.currentTimeMillis());
            rotated = Path.of(live + STAMP.format(Instant.ofEpochMilli(lastStampMillis)));
        } while (Files.exists(rotated, LinkOption.NOFOLLOW_LINKS) || hasCompressedCopy(rotated));
        Files.move(live, rotated);
        return true;
    }

    /** Whether it is closed, and has not been written since it was found. Call with this object locked. */
    boolean isAtRest(Found file) throws IOException {
        return !claimed.contains(file.path)
                && Files.getLastModifiedTime(file.path, LinkOption.NOFOLLOW_LINKS)
                                .toMillis()
                        == file.modifiedMillis;
    }

    /** Deletes the folders above a deleted file that the template made, if they are empty. Call with this locked. */
    void deleteEmptyFolders(Path deleted) {
        Path folder = requireNonNull(deleted.getParent());
        while (!folder.equals(paths.root())
                && !isAnyClaimedIn(folder)
                && folder.toFile().delete()) {
            folder = requireNonNull(folder.getParent());
        }
    }

    private boolean isAnyClaimedIn(Path folder) {
        return claimed.stream().anyMatch(path -> path.startsWith(folder));
    }

    /** The regular files that this output has named, oldest first. Links are not followed. */
    List<Found> scan() throws IOException {
        List<Found> found = new ArrayList<>();
        if (!Files.isDirectory(paths.root())) {
            return found;
        }
        Path realRoot = paths.root().toRealPath();
        Files.walkFileTree(realRoot, Set.of(), paths.depth(), new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                Path path = paths.root().resolve(realRoot.relativize(file));
                State state = attributes.isRegularFile() ? stateOf(path) : null;
                if (state != null) {
                    found.add(new Found(
                            path,
                            state,
                            attributes.size(),
                            attributes.lastModifiedTime().toMillis()));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        });
        found.sort(Comparator.comparingLong(Found::modifiedMillis).thenComparing(Found::path));
        return found;
    }

    private @Nullable State stateOf(Path file) {
        Matcher rotated = ROTATED.matcher(file.toString());
        if (rotated.matches()) {
            return !isNamedByUs(rotated.group(1)) ? null : rotated.group(3) == null ? State.ROTATED : State.PARTIAL;
        }
        // A pattern such as /var/log/{host}.log also fits other programs' files.
        boolean ours = isNamedByUs(file.toString())
                && (paths.relative().isConstant() || paths.isDated() || Creator.hasMade(file));
        return ours ? State.LIVE : null;
    }

    private boolean isNamedByUs(String path) {
        return patterns.stream().anyMatch(pattern -> pattern.matches(path));
    }
}
