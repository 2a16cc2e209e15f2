package io.logboom.listen;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.logboom.log.ThrottledLog;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;

/** Checks that a stream opens with the protocol that is due, and then leaves the pipeline. Confined to the lane. */
final class Greeting extends ChannelInboundHandlerAdapter {
    private static final ThrottledLog UNLISTED_PROXIES = new ThrottledLog(Greeting.class);

    private final Connection connection;
    private final Protocol due;
    /** Earlier reads that were too short to tell. Each character stands for one byte. */
    private String held = "";

    Greeting(Connection connection, Protocol due) {
        this.connection = connection;
        this.due = due;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf read = (ByteBuf) message;
        int length = Math.min(read.readableBytes(), Protocol.OPENING_BYTES);
        String first = held + read.toString(read.readerIndex(), length, ISO_8859_1);
        Protocol spoken = Protocol.of(first);
        if (spoken == null) {
            held = first;
            read.release();
        } else if (accepts(spoken)) {
            passHeld(context);
            context.fireChannelRead(read);
            context.pipeline().remove(this);
        } else {
            held = "";
            read.release();
            connection.refuse(Refusal.WRONG_PROTOCOL, spoken.mendInsteadOf(due, connection.transport()));
        }
    }

    private boolean accepts(Protocol spoken) {
        if (spoken == Protocol.PROXY && due == Protocol.TEXT) {
            // The records behind the header are worth keeping, under the address that they really came from.
            UNLISTED_PROXIES.warn(
                    () -> connection.describe() + ": " + spoken.mendInsteadOf(due, connection.transport()));
            return true;
        }
        // RELP's framer knows better what is wrong with text.
        return spoken == due || (spoken == Protocol.TEXT && due == Protocol.RELP);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            flush(context);
        }
        context.fireUserEventTriggered(event);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        flush(context);
        context.fireChannelInactive();
    }

    private void flush(ChannelHandlerContext context) {
        if (due == Protocol.TEXT) {
            passHeld(context);
        }
    }

    private void passHeld(ChannelHandlerContext context) {
        if (!held.isEmpty()) {
            ByteBuf bytes = Unpooled.wrappedBuffer(held.getBytes(ISO_8859_1));
            held = "";
            context.fireChannelRead(bytes);
        }
    }
}
