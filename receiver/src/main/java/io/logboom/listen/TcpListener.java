package io.logboom.listen;

import io.logboom.config.SocketAddresses;
import io.logboom.lane.Lanes;
import io.logboom.log.OperatorException;
import io.logboom.log.Reasons;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.ServerChannel;
import io.netty.channel.socket.SocketChannel;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Accepts TCP connections, and spreads them over an input's lanes. */
@SuppressWarnings("FutureReturnValueIgnored")
final class TcpListener implements Listener {
    /** Large enough to make system calls rare, small enough to stay in a core's cache. */
    private static final int READ_BYTES = 128 * 1024;
    /** At a stop, a sender that has been silent this long is taken to have nothing more on its way. */
    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final long CHECK_MILLIS = 20;

    private final Channel server;
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();

    TcpListener(Endpoint endpoint, Lanes lanes, EventLoopGroup acceptor) throws OperatorException {
        io.netty.channel.ChannelFactory<ServerChannel> channels = Sockets::newServerChannel;
        ServerBootstrap bootstrap = new ServerBootstrap()
                .group(acceptor, lanes.loops())
                .channelFactory(channels)
                .option(ChannelOption.SO_REUSEADDR, true)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                // One read each turn, so that no connection starves the others.
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(READ_BYTES).maxMessagesPerRead(1))
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        channel.pipeline().addLast(new Connection(channel, lanes.on(channel.eventLoop()), connections));
                    }
                });
        try {
            ChannelFuture bound =
                    bootstrap.bind(SocketAddresses.resolve(endpoint.address())).awaitUninterruptibly();
            if (!bound.isSuccess()) {
                throw cannotListen(endpoint, bound.cause());
            }
            server = bound.channel();
        } catch (UnknownHostException e) {
            throw cannotListen(endpoint, e);
        }
    }

    private static OperatorException cannotListen(Endpoint endpoint, Throwable cause) {
        String reason = Reasons.of(cause).replaceFirst(".*failed.*?: ", "");
        String mend = reason.contains("in use")
                ? "Stop the program that holds the port, or choose another"
                : reason.contains("denied")
                        ? "A port below 1024 needs root or CAP_NET_BIND_SERVICE"
                        : "Use an address of this machine";
        return new OperatorException("cannot listen on " + endpoint + ": " + reason + ". " + mend);
    }

    @Override
    public void serve(Endpoint endpoint) {
        server.config().setAutoRead(true);
    }

    @Override
    public String address() {
        return new Endpoint((InetSocketAddress) server.localAddress()).toString();
    }

    @Override
    public CompletableFuture<Void> close(long deadlineNanos) {
        CompletableFuture<Void> closed = new CompletableFuture<>();
        // The wait lets the acceptor empty its queue.
        later(() -> server.close().addListener(_ -> later(() -> closeQuiet(deadlineNanos, closed))));
        return closed;
    }

    private void closeQuiet(long deadlineNanos, CompletableFuture<Void> closed) {
        if (connections.isEmpty()) {
            closed.complete(null);
            return;
        }
        long quietNanos = System.nanoTime() - deadlineNanos >= 0 ? 0 : QUIET_NANOS;
        connections.forEach(connection -> connection.closeOnceQuiet(quietNanos));
        later(() -> closeQuiet(deadlineNanos, closed));
    }

    private void later(Runnable task) {
        server.eventLoop().schedule(task, CHECK_MILLIS, TimeUnit.MILLISECONDS);
    }
}
