package io.logboom.listen;

import io.netty.buffer.ByteBuf;

/** What a connection's bytes mean once its handshakes are over. Confined to the lane. */
interface Session {
    /** Does not release the read. */
    void read(ByteBuf read);

    /** No more will be read: says any last words, and closes the connection. */
    void end();

    /** The connection is closed: sends what is held. Called once. */
    void closed();
}
