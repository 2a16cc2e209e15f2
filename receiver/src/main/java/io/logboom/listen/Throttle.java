package io.logboom.listen;

import io.logboom.config.Values;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Slows one connection to its address's rate limit, by not reading while the address is in debt.
 *
 * <p>Once a sender has closed, epoll reads on regardless. Those reads, and the end that follows them, wait here.
 *
 * <p>Threads: confined to the lane.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class Throttle extends ChannelInboundHandlerAdapter {
    /** For all connections together. Past it, the limit gives way: nothing is dropped. */
    private static final long MAX_WAITING_BYTES = 16 * Values.MIB;

    private static final AtomicLong WAITING_BYTES = new AtomicLong();

    private final RateLimit limit;
    private final Connection connection;
    private final Queue<Object> waiting = new ArrayDeque<>(2);
    private boolean lifted;

    Throttle(RateLimit limit, Connection connection) {
        this.limit = limit;
        this.connection = connection;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf read = (ByteBuf) message;
        if (waiting.isEmpty()) {
            long waitNanos = take(read);
            if (waitNanos == 0) {
                context.fireChannelRead(read);
                return;
            }
            connection.holdReads(true);
            passLater(context, waitNanos);
        }
        // A copy, so that a few bytes pin no whole read buffer.
        waiting.add(Unpooled.copiedBuffer(read));
        long allWaiting = WAITING_BYTES.addAndGet(read.readableBytes());
        read.release();
        if (allWaiting > MAX_WAITING_BYTES && waiting.size() > 1) {
            passFirst(context);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (waiting.isEmpty()) {
            context.fireUserEventTriggered(event);
        } else {
            waiting.add(event);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        lift(context);
        context.fireChannelInactive();
    }

    /** The connection is about to end: passes what waits, and all that follows, at once. */
    void lift(ChannelHandlerContext context) {
        lifted = true;
        passDue(context);
    }

    private long take(ByteBuf read) {
        return lifted ? 0 : limit.take(connection.source(), read.readableBytes(), System.nanoTime());
    }

    private void passLater(ChannelHandlerContext context, long waitNanos) {
        context.executor().schedule(() -> passDue(context), waitNanos, TimeUnit.NANOSECONDS);
    }

    private void passDue(ChannelHandlerContext context) {
        while (!waiting.isEmpty()) {
            long waitNanos = waiting.peek() instanceof ByteBuf read ? take(read) : 0;
            if (waitNanos > 0) {
                passLater(context, waitNanos);
                return;
            }
            passFirst(context);
        }
    }

    private void passFirst(ChannelHandlerContext context) {
        Object first = waiting.remove();
        if (waiting.isEmpty()) {
            connection.holdReads(false);
        }
        if (first instanceof ByteBuf read) {
            WAITING_BYTES.addAndGet(-read.readableBytes());
            context.fireChannelRead(read);
        } else {
            context.fireUserEventTriggered(first);
        }
    }
}
