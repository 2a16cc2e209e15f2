package io.logboom.admin;

import io.logboom.config.AdminAddress;
import io.logboom.config.SocketAddresses;
import io.logboom.listen.Sockets;
import io.logboom.log.OperatorException;
import io.logboom.log.Reasons;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.LinkedHashSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The admin endpoint's socket. It has a thread of its own, which also samples the history.
 *
 * <p>Threads: changes are made one at a time, by the caller's lock.
 */
@SuppressWarnings("FutureReturnValueIgnored")
public final class AdminServer {
    private static final Logger LOG = LoggerFactory.getLogger(AdminServer.class);
    /** These two keep callers from using up the descriptors that senders need. */
    private static final int MAX_CONNECTIONS = 256;

    private static final int MAX_CONNECTION_SECONDS = 15;

    /** The rest of a change of config. If it throws, it has changed nothing. */
    @FunctionalInterface
    public interface Change {
        void apply() throws OperatorException;
    }

    private final EventLoopGroup loop = Sockets.loops("admin", 1);
    private final Monitor monitor;
    /** The admin thread's own, the oldest first. */
    private final LinkedHashSet<Channel> connections = new LinkedHashSet<>();

    private @Nullable InetSocketAddress configured;
    private @Nullable Channel listener;

    public AdminServer(Monitor monitor) {
        this.monitor = monitor;
        loop.scheduleWithFixedDelay(monitor::sample, History.PERIOD_SECONDS, History.PERIOD_SECONDS, TimeUnit.SECONDS);
    }

    /** Moves to {@code next} and applies {@code rest}, or does neither. */
    public void follow(AdminAddress next, Change rest) throws OperatorException {
        if (listener != null && next.address().equals(configured)) {
            rest.apply();
            return;
        }
        // Closed first, since the new address may overlap the old.
        InetSocketAddress before = stopListening();
        try {
            if (next.named()) {
                listen(next.address());
            }
            rest.apply();
        } catch (OperatorException e) {
            stopListening();
            if (before != null) {
                listenIfFree(before);
            }
            throw e;
        }
        // The default comes last, so that it yields to an input on the same port.
        if (!next.named()) {
            listenIfFree(next.address());
        }
        configured = next.address();
        if (listener != null) {
            LOG.info("Admin endpoint is listening on http://{}", text((InetSocketAddress) listener.localAddress()));
        }
    }

    /** Returns where it was listening. */
    private @Nullable InetSocketAddress stopListening() {
        if (listener == null) {
            return null;
        }
        InetSocketAddress address = (InetSocketAddress) listener.localAddress();
        listener.close().awaitUninterruptibly();
        listener = null;
        return address;
    }

    private void listenIfFree(InetSocketAddress address) {
        try {
            listen(address);
        } catch (OperatorException e) {
            LOG.warn("Running without metrics and the status page: {}", e.getMessage());
        }
    }

    private void listen(InetSocketAddress address) throws OperatorException {
        String attempt = "the admin endpoint cannot listen on " + text(address);
        InetSocketAddress resolved;
        try {
            resolved = SocketAddresses.resolve(address);
        } catch (UnknownHostException e) {
            throw new OperatorException(attempt, e, "Check the host name in the admin setting");
        }
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channelFactory(Sockets::newServerChannel)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel connection) {
                        admit(connection);
                        Exchange.serve(connection, monitor, resolved);
                    }
                })
                .bind(resolved)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new OperatorException(
                    attempt,
                    bound.cause(),
                    Reasons.of(bound.cause()).contains("in use")
                            ? "Another logboom, or another program, answers there. Give this one its own port in the"
                                    + " config, as in admin: 127.0.0.1:" + Math.min(resolved.getPort() + 1, 65_535)
                            : "Set admin to an address of this machine, with a port above 1023");
        }
        listener = bound.channel();
    }

    /** The oldest gives way, so that callers who say nothing cannot keep a health check out. */
    private void admit(Channel connection) {
        if (connections.size() == MAX_CONNECTIONS) {
            connections.removeFirst().close();
        }
        connections.add(connection);
        Future<?> deadline = loop.schedule(() -> connection.close(), MAX_CONNECTION_SECONDS, TimeUnit.SECONDS);
        connection.closeFuture().addListener(_ -> {
            connections.remove(connection);
            deadline.cancel(false);
        });
    }

    private static String text(InetSocketAddress address) {
        return NetUtil.toSocketAddressString(address);
    }
}
