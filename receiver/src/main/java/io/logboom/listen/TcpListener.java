package io.logboom.listen;

import static java.util.Objects.requireNonNull;

import io.logboom.lane.Lane;
import io.logboom.lane.Lanes;
import io.logboom.log.OperatorException;
import io.logboom.log.Reasons;
import io.logboom.log.ThrottledLog;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Accepts TCP connections, and spreads them over an input's lanes.
 *
 * <p>Threads: its state is confined to the acceptor's loop.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class TcpListener implements Listener {
    private static final ThrottledLog FAILED_ACCEPTS = new ThrottledLog(TcpListener.class);
    private static final long CHECK_MILLIS = 20;
    private static final int ACCEPTS_PER_TURN = 64;
    private static final long NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private final Lanes lanes;
    private final Channel server;
    private final InetSocketAddress bound;
    private final Roster roster;
    private final Map<Lane, SyncRounds> syncs = new HashMap<>();
    private volatile Transport transport;
    private @Nullable Terms terms;
    private boolean busy;

    TcpListener(Endpoint endpoint, Lanes lanes, EventLoopGroup acceptor) throws OperatorException {
        this.lanes = lanes;
        this.transport = endpoint.transport();
        this.server = Sockets.open(endpoint, acceptor.next(), channel -> {
            Sockets.keepAlive(channel);
            // Otherwise Netty accepts only one connection in each turn.
            channel.config()
                    .setRecvByteBufAllocator(new ServerChannelRecvByteBufAllocator()
                            .respectMaybeMoreData(false)
                            .maxMessagesPerRead(ACCEPTS_PER_TURN));
            channel.pipeline().addLast(new Acceptor());
        });
        this.bound = (InetSocketAddress) server.localAddress();
        this.roster = Roster.open();
    }

    @Override
    public void serve(Endpoint endpoint) {
        transport = endpoint.transport();
        Terms earlier = terms;
        Terms next = Terms.of(endpoint, earlier);
        server.eventLoop()
                .submit(() -> {
                    terms = next;
                    acceptOnceThereIsRoom();
                })
                .syncUninterruptibly();
        if (earlier != null) {
            earlier.release();
        }
    }

    private final class Acceptor extends ChannelInboundHandlerAdapter {
        private int acceptedThisTurn;

        @Override
        public void channelRead(ChannelHandlerContext context, Object accepted) {
            acceptedThisTurn++;
            accept((Channel) accepted, requireNonNull(terms));
            if (!roster.hasRoom()) {
                rest();
            }
        }

        /** Being woken for each connection costs more than accepting it, so a storm of them is left to gather. */
        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            if (acceptedThisTurn < ACCEPTS_PER_TURN) {
                LockSupport.parkNanos(NAP_NANOS);
            }
            acceptedThisTurn = 0;
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            FAILED_ACCEPTS.warn(() -> "Cannot accept a connection on " + address() + " for now: " + Reasons.of(cause));
            if (Reasons.of(cause).contains("open files")) {
                Roster.descriptorsRanOut();
            }
            rest();
        }
    }

    private void accept(Channel channel, Terms given) {
        busy = true;
        EventLoop loop = lanes.loops().next();
        Lane lane = lanes.on(loop);
        if (!(channel.remoteAddress() instanceof InetSocketAddress remote)) {
            channel.unsafe().closeForcibly();
            return;
        }
        InetAddress address = remote.getAddress();
        if (!given.guards().isProxy(address) && !given.guards().allows(address)) {
            channel.unsafe().closeForcibly();
            Refusal.NOT_ALLOWED.report(
                    lane,
                    1,
                    () -> "refused a connection from %s: %s"
                            .formatted(NetUtil.toAddressString(address), Guards.NOT_ALLOWED));
            return;
        }
        SyncRounds rounds = syncs.computeIfAbsent(lane, _ -> new SyncRounds(lane, loop));
        Connection connection = new Connection(channel, address, lane, rounds, roster, given.retain());
        roster.admit(connection, given.guards().maxConnections());
        loop.execute(connection::start);
    }

    /** Meanwhile the kernel queues new connections. */
    private void rest() {
        if (server.config().isAutoRead()) {
            server.config().setAutoRead(false);
            later(this::acceptOnceThereIsRoom);
        }
    }

    private void acceptOnceThereIsRoom() {
        if (roster.hasRoom()) {
            busy = true;
            server.config().setAutoRead(true);
        } else if (server.isOpen()) {
            later(this::acceptOnceThereIsRoom);
        }
    }

    @Override
    public String address() {
        return transport.url(bound);
    }

    @Override
    public CompletableFuture<Void> close(long deadlineNanos) {
        CompletableFuture<Void> closed = new CompletableFuture<>();
        // The last second is for reading what the queued connections have sent.
        long acceptUntilNanos = deadlineNanos - TimeUnit.SECONDS.toNanos(1);
        Quiet.await(
                server,
                CHECK_MILLIS,
                this::wasBusy,
                () -> System.nanoTime() - acceptUntilNanos >= 0,
                () -> closeNow(deadlineNanos, closed));
        return closed;
    }

    private boolean wasBusy() {
        boolean was = busy || (terms != null && !server.config().isAutoRead());
        busy = false;
        return was;
    }

    private void closeNow(long deadlineNanos, CompletableFuture<Void> closed) {
        server.close();
        if (terms != null) {
            terms.release();
        }
        roster.connections().forEach(connection -> connection.stop(deadlineNanos));
        completeOnceEmpty(closed);
    }

    private void completeOnceEmpty(CompletableFuture<Void> closed) {
        if (roster.connections().isEmpty()) {
            roster.close();
            closed.complete(null);
        } else {
            later(() -> completeOnceEmpty(closed));
        }
    }

    private void later(Runnable task) {
        server.eventLoop().schedule(task, CHECK_MILLIS, TimeUnit.MILLISECONDS);
    }
}
