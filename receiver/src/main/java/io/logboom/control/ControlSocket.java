package io.logboom.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.logboom.log.OperatorException;
import io.logboom.log.Reasons;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Where the control socket is, and the caller's side of it. */
public final class ControlSocket {
    /** The kernel's limit on a socket's path, with a little to spare. */
    private static final int MAX_PATH_BYTES = 100;

    @FunctionalInterface
    interface Opener<T> {
        T open(UnixDomainSocketAddress address) throws IOException;
    }

    private ControlSocket() {}

    static Path pathIn(Path dataDir) {
        return dataDir.resolve("control").resolve("socket");
    }

    /** A path that is too long for a socket is reached through a short-lived link to its folder. */
    static <T> T reach(Path socket, Opener<T> opener) throws IOException {
        if (socket.toString().getBytes(UTF_8).length <= MAX_PATH_BYTES) {
            return opener.open(UnixDomainSocketAddress.of(socket));
        }
        Path shortFolder = Files.createTempDirectory("logboom");
        Path link = Files.createSymbolicLink(shortFolder.resolve("l"), requireNonNull(socket.getParent()));
        try {
            return opener.open(UnixDomainSocketAddress.of(link.resolve(socket.getFileName())));
        } finally {
            Files.delete(link);
            Files.delete(shortFolder);
        }
    }

    /**
     * Has the service run a command, prints what it says, and returns the exit code that it gives. {@code patience}
     * limits the wait for its first word.
     */
    public static int call(Path dataDir, List<String> words, Duration patience) throws OperatorException {
        Path path = pathIn(dataDir);
        try (SocketChannel socket = reach(path, SocketChannel::open)) {
            new DataOutputStream(Channels.newOutputStream(socket)).writeUTF(String.join("\0", words));
            DataInputStream reply = new DataInputStream(Channels.newInputStream(socket));
            CompletableFuture<Void> answered =
                    new CompletableFuture<Void>().orTimeout(patience.toSeconds(), TimeUnit.SECONDS);
            Thread caller = Thread.currentThread();
            var _ = answered.exceptionally(_ -> {
                caller.interrupt();
                return null;
            });
            while (!System.out.checkError()) {
                int kind = reply.readByte();
                answered.complete(null);
                byte[] bytes = reply.readNBytes(reply.readInt());
                if (kind == Reply.EXIT) {
                    return bytes[0];
                }
                (kind == Reply.OUT ? System.out : System.err).writeBytes(bytes);
            }
            return 0;
        } catch (ClosedByInterruptException e) {
            throw new OperatorException(
                    "logboom is running, but has not answered in %d s. It may be frozen, or its machine overloaded"
                            .formatted(patience.toSeconds()));
        } catch (EOFException e) {
            throw new OperatorException("logboom has stopped", e, "See its log");
        } catch (IOException e) {
            throw new OperatorException(
                    "cannot reach logboom at " + path,
                    e,
                    Reasons.of(e).contains("denied")
                            ? "Run this as root or as logboom's user"
                            : "Is it running, and with this --config?");
        }
    }
}
