package io.logboom.listen;

import io.logboom.lane.Lane;
import io.logboom.stats.InputStats;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.DecoderException;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One accepted socket, from its handshakes to its end. It is the last handler of a pipeline that has, where needed:
 * {@link ProxyHeader}, {@link TlsHandshake}, {@link Greeting}, {@link Throttle}.
 *
 * <p>Invariant: however it ends, all that was read reaches the lane.
 * <p>Threads: confined to its lane, but for the methods that {@link Roster} and the listener call.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class Connection extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    /** Large enough to make system calls rare, small enough to stay in a core's cache. */
    private static final int READ_BYTES = 128 * 1024;
    /** The handshakes' decoders keep the buffer of an incomplete message, so a stalled one pins this much. */
    private static final int HANDSHAKE_READ_BYTES = 2048;

    private static final long HANDSHAKE_NANOS = TimeUnit.SECONDS.toNanos(10);
    /** At a stop, a sender that has been silent this long is taken to have nothing more on its way. */
    private static final long QUIET_AT_STOP_MILLIS = 250;

    private static final long QUIET_AT_EVICTION_MILLIS = 8;
    private static final long READ_AT_EVICTION_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Channel channel;
    private final Lane lane;
    private final InputStats stats;
    private final SyncRounds syncs;
    private final Roster roster;
    private final Terms terms;
    private volatile InetAddress source;
    private volatile long heardAtNanos = System.nanoTime();
    private @Nullable String peer;
    private @Nullable Session session;
    private @Nullable Future<?> handshakeTimer;
    private int handshakes;
    private boolean throttled;
    private boolean heard;
    private boolean refused;
    private boolean ended;

    Connection(Channel channel, InetAddress source, Lane lane, SyncRounds syncs, Roster roster, Terms terms) {
        this.channel = channel;
        this.source = source;
        this.lane = lane;
        this.stats = lane.stats();
        this.syncs = syncs;
        this.roster = roster;
        this.terms = terms;
        stats.connected(true);
    }

    void start() {
        ChannelPipeline pipeline = channel.pipeline();
        if (terms.guards().isProxy(source)) {
            handshakes++;
            pipeline.addLast(new Greeting(this, Protocol.PROXY), ProxyHeader.decoder(), new ProxyHeader(this));
        }
        TlsContext tls = terms.tls();
        if (tls != null) {
            handshakes++;
            pipeline.addLast(new Greeting(this, Protocol.TLS), new TlsHandshake(this, tls));
        }
        pipeline.addLast(new Greeting(this, terms.transport().isRelp() ? Protocol.RELP : Protocol.TEXT));
        int readBytes = READ_BYTES;
        RateLimit limit = terms.rateLimit();
        if (limit != null) {
            pipeline.addLast(new Throttle(limit, this));
            readBytes = Math.clamp(limit.bytesPerSecond() / 16, 512, READ_BYTES);
        }
        pipeline.addLast(this);
        channel.config().setRecvByteBufAllocator(new Reads(readBytes));
        channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
        Sockets.keepAlive(channel);
        if (handshakes > 0) {
            limitHandshakes(lane.nanos() + HANDSHAKE_NANOS);
        }
        loop().register(channel).addListener(registered -> {
            if (!registered.isSuccess()) {
                leave();
            }
        });
    }

    /** One read each turn, so that no connection starves the others. */
    private final class Reads extends DefaultMaxMessagesRecvByteBufAllocator {
        private final int bytes;

        Reads(int bytes) {
            super(1);
            this.bytes = bytes;
        }

        @Override
        @SuppressWarnings("deprecation") // Netty's own signature.
        public Handle newHandle() {
            return new MaxMessageHandle() {
                @Override
                public int guess() {
                    return handshakes > 0 ? HANDSHAKE_READ_BYTES : bytes;
                }
            };
        }
    }

    private void limitHandshakes(long deadlineNanos) {
        long leftNanos = deadlineNanos - lane.nanos();
        if (leftNanos > 0) {
            handshakeTimer = loop().schedule(() -> limitHandshakes(deadlineNanos), leftNanos, TimeUnit.NANOSECONDS);
        } else {
            refuse(Refusal.HANDSHAKE_TIMEOUT, "it did not finish its PROXY header or TLS handshake within 10 s");
        }
    }

    private void handshakeDone() {
        if (--handshakes == 0 && handshakeTimer != null) {
            handshakeTimer.cancel(false);
        }
    }

    /** The PROXY header is in. {@code client} is null where the balancer speaks for itself, as in a health check. */
    void proxiedFor(@Nullable InetAddress client) {
        if (client != null) {
            source = client;
            roster.reseat(this);
        }
        if (terms.guards().allows(source)) {
            handshakeDone();
        } else if (client == null) {
            refused = true;
            close();
        } else {
            refuse(Refusal.NOT_ALLOWED, Guards.NOT_ALLOWED);
        }
    }

    /** The TLS handshake is over, and {@code name} is the one in the client's certificate. */
    void securedAs(@Nullable String name) {
        peer = name;
        handshakeDone();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf read = (ByteBuf) message;
        try {
            if (handshakes == 0 && !refused) {
                heard = true;
                heardAtNanos = System.nanoTime();
                if (session == null) {
                    session = terms.transport().isRelp()
                            ? new RelpSession(this, channel, syncs, framing -> lane.open(source, peer, framing))
                            : new StreamSession(this, lane.open(source, peer));
                }
                session.read(read);
            }
        } finally {
            read.release();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            end();
        }
    }

    /** A sender that does not take its acknowledgements is not read. */
    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        holdReads(throttled);
    }

    void holdReads(boolean forRateLimit) {
        throttled = forRateLimit;
        channel.config().setAutoRead(!throttled && channel.isWritable());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // A reset is a sender's ordinary way to leave, and the handshakes report their own failures.
        if (!(cause instanceof IOException || cause instanceof DecoderException)) {
            LOG.error(
                    "Input {} closed the connection from {} after an internal error", lane.inputName(), from(), cause);
        }
        close();
    }

    @Override
    public void channelUnregistered(ChannelHandlerContext context) {
        if (session != null) {
            session.closed();
        }
        leave();
    }

    private void leave() {
        if (handshakeTimer != null) {
            handshakeTimer.cancel(false);
        }
        terms.release();
        stats.connected(false);
        roster.remove(this);
    }

    /** Logs why, once, and ends the connection. What it sends from now on is ignored. */
    void refuse(Refusal reason, String why) {
        if (!refused) {
            refused = true;
            report(reason, why);
            end();
        }
    }

    private void report(Refusal reason, String why) {
        reason.report(lane, 1, () -> "closed the connection from " + from() + ": " + why);
    }

    String describe() {
        return "Input " + lane.inputName() + " has a connection from " + from();
    }

    private String from() {
        return NetUtil.toAddressString(source);
    }

    private void end() {
        if (!ended) {
            ended = true;
            if (session == null) {
                close();
            } else {
                session.end();
            }
        }
    }

    void close() {
        channel.close();
    }

    InetAddress source() {
        return source;
    }

    Transport transport() {
        return terms.transport();
    }

    boolean isIdlerThan(Connection other) {
        return heardAtNanos - other.heardAtNanos < 0;
    }

    void evict(String why) {
        loop().execute(() -> {
            report(Refusal.MAX_CONNECTIONS, "it was the idlest of the address with the most, and " + why);
            long deadlineNanos = lane.nanos() + READ_AT_EVICTION_NANOS;
            drain(QUIET_AT_EVICTION_MILLIS, () -> lane.nanos() - deadlineNanos >= 0);
        });
    }

    void stop(long deadlineNanos) {
        loop().execute(() -> drain(QUIET_AT_STOP_MILLIS, () -> System.nanoTime() - deadlineNanos >= 0));
    }

    /** Reads what the sender has already sent, and then ends. */
    private void drain(long quietMillis, BooleanSupplier isLate) {
        if (!channel.isOpen()) {
            return;
        }
        ChannelHandlerContext throttle = channel.pipeline().context(Throttle.class);
        if (throttle != null) {
            ((Throttle) throttle.handler()).lift(throttle);
        }
        Quiet.await(channel, quietMillis, this::wasHeard, isLate, this::end);
    }

    private boolean wasHeard() {
        boolean was = heard;
        heard = false;
        return was;
    }

    private EventLoop loop() {
        return syncs.loop();
    }
}
