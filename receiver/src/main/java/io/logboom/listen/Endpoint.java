package io.logboom.listen;

import io.logboom.lane.Lanes;
import io.logboom.log.OperatorException;
import io.netty.channel.EventLoopGroup;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Where and how an input listens. Immutable. {@code tls} is there for the encrypted transports. */
public record Endpoint(
        Transport transport,
        InetSocketAddress address,
        Guards guards,
        @Nullable TlsIdentity tls) {
    /** Takes the port, but no sender until the listener is started. The acceptor's loop is never paused. */
    public Listener bind(Lanes lanes, EventLoopGroup acceptor) throws OperatorException {
        return transport.isDatagrams() ? new UdpListener(this, lanes) : new TcpListener(this, lanes, acceptor);
    }

    /** Whether a listener of the other can go on as a listener of this. */
    public boolean hasSocketOf(Endpoint other) {
        return sharesPortsWith(other) && address.equals(other.address);
    }

    /** Whether both cannot be bound at once. */
    public boolean overlaps(Endpoint other) {
        return sharesPortsWith(other)
                && address.getPort() != 0
                && address.getPort() == other.address.getPort()
                && (address.equals(other.address) || covers(other) || other.covers(this));
    }

    private boolean sharesPortsWith(Endpoint other) {
        return transport.isDatagrams() == other.transport.isDatagrams();
    }

    private boolean covers(Endpoint other) {
        InetAddress own = address.getAddress();
        return own != null
                && own.isAnyLocalAddress()
                && (own instanceof Inet6Address || other.address.getAddress() instanceof Inet4Address);
    }

    /** Whether senders can be slowed. Where not, a full output drops their records. */
    public boolean canSlowSenders() {
        return !transport.isDatagrams();
    }

    /** Whether a read can be put off with no sender waiting for an answer, and no datagram lost. */
    public boolean canLeaveBytesWaiting() {
        return canSlowSenders() && !acknowledges();
    }

    /** Whether senders are told that their records are safe, as RELP's are. */
    public boolean acknowledges() {
        return transport.isRelp();
    }

    @Override
    public String toString() {
        return transport.url(address);
    }
}
