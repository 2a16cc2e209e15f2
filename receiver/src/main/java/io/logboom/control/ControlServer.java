package io.logboom.control;

import static java.util.Objects.requireNonNull;

import io.logboom.log.OperatorException;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers commands, each on a thread of its own. Only the service's user and root can connect. */
public final class ControlServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ControlServer.class);

    /** One command. If it returns, the caller exits with 0. */
    @FunctionalInterface
    public interface Handler {
        void handle(List<String> arguments, Reply reply) throws OperatorException, IOException;
    }

    private final Path path;
    private final ServerSocketChannel server;
    private final Map<String, Handler> handlers;

    /** Call with the data folder locked. */
    public ControlServer(Path dataDir, Map<String, Handler> handlers) throws OperatorException {
        this.path = ControlSocket.pathIn(dataDir);
        this.handlers = handlers;
        try {
            // The folder guards the socket from its first instant, which the socket's own mode could not.
            Path folder = Files.createDirectories(requireNonNull(path.getParent()));
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            Files.deleteIfExists(path);
            server = ControlSocket.reach(
                    path,
                    address -> ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                            .bind(address));
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
        } catch (IOException e) {
            throw new OperatorException("cannot open the control socket " + path, e, "Choose another data_dir");
        }
        Thread.ofPlatform().name("control").daemon().start(this::accept);
    }

    private void accept() {
        while (server.isOpen()) {
            try {
                SocketChannel caller = server.accept();
                Thread.ofPlatform().name("command").daemon().start(() -> answer(caller));
            } catch (IOException e) {
                // Closed, or out of descriptors for now.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
        }
    }

    private void answer(SocketChannel caller) {
        try (caller) {
            DataInputStream request = new DataInputStream(Channels.newInputStream(caller));
            List<String> words = List.of(request.readUTF().split("\0", -1));
            Reply reply = new Reply(Channels.newOutputStream(caller));
            try {
                Handler handler = handlers.get(words.getFirst());
                if (handler == null) {
                    throw new OperatorException("the running logboom does not know this command. Restart it");
                }
                handler.handle(words.subList(1, words.size()), reply);
                reply.exit(0);
            } catch (OperatorException e) {
                for (String line : e.lines()) {
                    reply.progress(line);
                }
                reply.exit(e.exitCode());
            }
        } catch (IOException e) {
            LOG.debug("A command's caller has gone", e);
        } catch (RuntimeException e) {
            LOG.error("A command failed with an internal error", e);
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        Files.deleteIfExists(path);
    }
}
