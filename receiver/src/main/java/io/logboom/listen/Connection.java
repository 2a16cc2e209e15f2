package io.logboom.listen;

import io.logboom.lane.Feed;
import io.logboom.lane.Lane;
import io.logboom.log.ThrottledLog;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands one socket's reads to its feed. Confined to its lane's thread, but for {@link #closeOnceQuiet}. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Connection extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    private static final ThrottledLog BAD_STREAMS = new ThrottledLog(Connection.class);

    private final SocketChannel channel;
    private final Lane lane;
    private final Set<Connection> open;
    private final Feed feed;
    private final AtomicBoolean checkPending = new AtomicBoolean();

    Connection(SocketChannel channel, Lane lane, Set<Connection> open) {
        this.channel = channel;
        this.lane = lane;
        this.open = open;
        this.feed = lane.open(channel.remoteAddress().getAddress(), null);
        open.add(this);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf read = (ByteBuf) message;
        try {
            feed.read(read);
        } finally {
            read.release();
        }
        String error = feed.error();
        if (error != null && channel.isOpen()) {
            BAD_STREAMS.warn(() ->
                    "Input %s closed the connection from %s: %s".formatted(lane.inputName(), feed.source(), error));
            channel.close();
        }
    }

    @Override
    public void channelUnregistered(ChannelHandlerContext context) {
        feed.close();
        open.remove(this);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // A reset is a sender's ordinary way to leave.
        if (!(cause instanceof IOException)) {
            LOG.error(
                    "Input {} closed the connection from {} after an internal error",
                    lane.inputName(),
                    feed.source(),
                    cause);
        }
        channel.close();
    }

    /** Any thread may call this, as often as it likes. */
    void closeOnceQuiet(long quietNanos) {
        if (checkPending.compareAndSet(false, true)) {
            channel.eventLoop().execute(() -> {
                checkPending.set(false);
                if (feed.idleNanos() >= quietNanos) {
                    channel.close();
                }
            });
        }
    }
}
