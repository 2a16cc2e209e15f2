package io.logboom.listen;

import io.logboom.lane.Feed;
import io.netty.buffer.ByteBuf;

/** Bytes that the input's framing cuts. Nothing is ever said back. */
final class StreamSession implements Session {
    private final Connection connection;
    private final Feed feed;

    StreamSession(Connection connection, Feed feed) {
        this.connection = connection;
        this.feed = feed;
    }

    @Override
    public void read(ByteBuf read) {
        feed.read(read);
        String error = feed.error();
        if (error != null) {
            connection.refuse(Refusal.BAD_FRAME, error);
        }
    }

    @Override
    public void end() {
        connection.close();
    }

    @Override
    public void closed() {
        feed.close();
    }
}
