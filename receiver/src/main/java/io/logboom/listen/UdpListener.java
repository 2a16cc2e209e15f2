package io.logboom.listen;

import io.logboom.lane.Lane;
import io.logboom.lane.Lanes;
import io.logboom.log.OperatorException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.unix.IntegerUnixChannelOption;
import io.netty.channel.unix.RawUnixChannelOption;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads datagrams, each of which is one frame.
 *
 * <p>Threads: its state is confined to one of the input's lanes, which no output ever pauses.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class UdpListener implements Listener {
    private static final Logger LOG = LoggerFactory.getLogger(UdpListener.class);
    /** Linux grants no more than net.core.rmem_max, unless a privileged process forces it. */
    private static final int WANTED_KERNEL_BYTES = 16 << 20;

    private static final int DATAGRAMS_PER_TURN = 1024;
    private static final long MAX_NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long QUIET_MILLIS = 50;
    private static final IntegerUnixChannelOption FORCED_BUFFER =
            new IntegerUnixChannelOption("SO_RCVBUFFORCE", InheritedSockets.SOL_SOCKET, 33);

    /** SO_MEMINFO: nine 32-bit counters, the last of which is the drops. */
    private static final RawUnixChannelOption MEMORY_INFO =
            new RawUnixChannelOption("SO_MEMINFO", InheritedSockets.SOL_SOCKET, 55, 9 * Integer.BYTES);

    private final EventLoop loop;
    private final Lane lane;
    private final DatagramFeeds feeds;
    private final Channel socket;
    /** On Linux, Netty reads only the first datagram of each turn, and this the others. */
    private final @Nullable DatagramBatch batch;

    private final InetSocketAddress bound;
    private final long napNanos;
    private final Future<?> chores;
    private Guards guards;
    private @Nullable RateLimit rateLimit;
    private int kernelDrops;
    private int readThisTurn;
    private boolean heard;

    UdpListener(Endpoint endpoint, Lanes lanes) throws OperatorException {
        loop = lanes.loops().next();
        lane = lanes.on(loop);
        feeds = new DatagramFeeds(lane);
        guards = endpoint.guards();
        socket = Sockets.open(endpoint, loop, this::prepare);
        batch = socket instanceof EpollDatagramChannel epoll
                ? new DatagramBatch(epoll.fd().intValue())
                : null;
        bound = (InetSocketAddress) socket.localAddress();
        // In this time a 10 Gbit/s link fills less than a third of the kernel's buffer.
        napNanos = Math.min(MAX_NAP_NANOS, socket.config().getOption(ChannelOption.SO_RCVBUF) / 4);
        kernelDrops = readKernelDrops();
        chores = loop.scheduleWithFixedDelay(this::doChores, 1, 1, TimeUnit.SECONDS);
    }

    private void prepare(Channel channel) {
        ChannelConfig config = channel.config();
        config.setRecvByteBufAllocator(new FixedRecvByteBufAllocator(DatagramBatch.MAX_DATAGRAM_BYTES)
                .maxMessagesPerRead(channel instanceof EpollDatagramChannel ? 1 : DATAGRAMS_PER_TURN));
        // A socket unit may have set more than this process could.
        if (config.getOption(ChannelOption.SO_RCVBUF) < WANTED_KERNEL_BYTES) {
            try {
                config.setOption(ChannelOption.SO_RCVBUF, WANTED_KERNEL_BYTES);
                config.setOption(FORCED_BUFFER, WANTED_KERNEL_BYTES);
            } catch (ChannelException e) {
                // Not privileged, so it keeps what it was granted.
            }
        }
        channel.pipeline().addLast(new Reader());
    }

    @Override
    public void serve(Endpoint endpoint) {
        loop.submit(() -> {
                    guards = endpoint.guards();
                    rateLimit = RateLimit.of(guards, rateLimit);
                    socket.config().setAutoRead(true);
                })
                .syncUninterruptibly();
    }

    private final class Reader extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            DatagramPacket datagram = (DatagramPacket) message;
            try {
                readThisTurn++;
                read(datagram.sender().getAddress(), datagram.content());
            } finally {
                datagram.release();
            }
        }

        /** Being woken for each datagram costs more than all the work on it, so a few are left to gather. */
        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            if (batch != null) {
                readAll(batch);
            }
            if (readThisTurn < DATAGRAMS_PER_TURN) {
                LockSupport.parkNanos(napNanos);
            }
            heard |= readThisTurn > 0;
            readThisTurn = 0;
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.error("Input {} lost a datagram to an internal error", lane.inputName(), cause);
        }
    }

    private void readAll(DatagramBatch datagrams) {
        int count;
        do {
            count = datagrams.receive();
            for (int i = 0; i < count; i++) {
                read(datagrams.source(i), datagrams.datagram(i));
            }
            readThisTurn += count;
        } while (count == DatagramBatch.SLOTS && readThisTurn < DATAGRAMS_PER_TURN);
    }

    private void read(InetAddress source, ByteBuf frame) {
        if (!guards.allows(source)) {
            drop(Refusal.NOT_ALLOWED, source, Guards.NOT_ALLOWED);
        } else if (rateLimit != null && rateLimit.take(source, frame.readableBytes(), System.nanoTime()) > 0) {
            drop(Refusal.RATE_LIMIT, source, "it sends more than rate_limit. Raise that, or use TCP, which only slows");
        } else {
            feeds.of(source).readFrame(frame);
        }
    }

    private void drop(Refusal reason, InetAddress source, String why) {
        reason.report(lane, 1, () -> "dropped a datagram from " + NetUtil.toAddressString(source) + ": " + why);
    }

    private void doChores() {
        feeds.forgetIdle();
        int before = kernelDrops;
        kernelDrops = readKernelDrops();
        long dropped = Integer.toUnsignedLong(kernelDrops - before);
        if (dropped > 0) {
            Refusal.KERNEL_DROP.report(
                    lane,
                    dropped,
                    () -> "lost " + dropped
                            + " datagrams that the kernel had no room for. Raise net.core.rmem_max to 16777216, or use TCP");
        }
    }

    /** Only Linux tells. */
    private int readKernelDrops() {
        ByteBuffer counters = socket.config().getOption(MEMORY_INFO);
        return counters == null ? 0 : counters.order(ByteOrder.nativeOrder()).getInt(8 * Integer.BYTES);
    }

    @Override
    public String address() {
        return Transport.UDP.url(bound);
    }

    @Override
    public CompletableFuture<Void> close(long deadlineNanos) {
        CompletableFuture<Void> closed = new CompletableFuture<>();
        Quiet.await(socket, QUIET_MILLIS, this::wasHeard, () -> System.nanoTime() - deadlineNanos >= 0, () -> {
            chores.cancel(false);
            doChores();
            socket.close();
            feeds.close();
            closed.complete(null);
        });
        return closed;
    }

    private boolean wasHeard() {
        boolean was = heard;
        heard = false;
        return was;
    }
}
