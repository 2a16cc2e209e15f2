package io.logboom.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Syncs by path. Thread-safe. */
public final class Durability {
    private Durability() {}

    /** Syncs a file or folder. For one that was moved or deleted meanwhile, syncs the file system that it was on. */
    public static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        } catch (NoSuchFileException | AccessDeniedException e) {
            if (canSyncFileSystem()) {
                syncFileSystem(path);
            }
        }
    }

    static boolean canSyncFileSystem() {
        return System.getProperty("os.name").equals("Linux");
    }

    static void syncFileSystem(Path within) throws IOException {
        Path folder = within;
        while (!Files.isDirectory(folder)) {
            folder = requireNonNull(folder.getParent());
        }
        int result;
        try (Arena arena = Arena.ofConfined()) {
            int descriptor = (int) Libc.OPEN.invokeExact(arena.allocateFrom(folder.toString()), 0);
            result = (int) Libc.SYNCFS.invokeExact(descriptor);
            result |= (int) Libc.CLOSE.invokeExact(descriptor);
        } catch (Throwable e) {
            throw new IOException("syncfs cannot be called", e);
        }
        if (result != 0) {
            throw new IOException("syncfs failed");
        }
    }

    /** Linked when first used, since that takes a while. Java has no call of its own for syncfs. */
    private static final class Libc {
        static final MethodHandle OPEN = link("open", ValueLayout.ADDRESS, ValueLayout.JAVA_INT);
        static final MethodHandle SYNCFS = link("syncfs", ValueLayout.JAVA_INT);
        static final MethodHandle CLOSE = link("close", ValueLayout.JAVA_INT);

        private static MethodHandle link(String name, MemoryLayout... arguments) {
            Linker linker = Linker.nativeLinker();
            return linker.downcallHandle(
                    linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(ValueLayout.JAVA_INT, arguments));
        }
    }
}
