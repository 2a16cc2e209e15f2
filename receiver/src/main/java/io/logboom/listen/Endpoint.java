package io.logboom.listen;

import io.logboom.lane.Lanes;
import io.logboom.log.OperatorException;
import io.netty.channel.EventLoopGroup;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Where and how an input listens. Immutable. */
public record Endpoint(InetSocketAddress address) {
    /** Takes the port, but no sender until the listener is started. The acceptor's loop is never paused. */
    public Listener bind(Lanes lanes, EventLoopGroup acceptor) throws OperatorException {
        return new TcpListener(this, lanes, acceptor);
    }

    /** Whether a listener of the other can go on as a listener of this. */
    public boolean hasSocketOf(Endpoint other) {
        return address.equals(other.address);
    }

    /** Whether both cannot be bound at once. */
    public boolean overlaps(Endpoint other) {
        return address.getPort() != 0
                && address.getPort() == other.address.getPort()
                && (address.equals(other.address) || covers(other) || other.covers(this));
    }

    private boolean covers(Endpoint other) {
        InetAddress own = address.getAddress();
        return own != null
                && own.isAnyLocalAddress()
                && (own instanceof java.net.Inet6Address
                        || other.address.getAddress() instanceof java.net.Inet4Address);
    }

    /** Whether senders can be slowed. Where not, a full output drops their records. */
    public boolean canSlowSenders() {
        return true;
    }

    /** Whether senders are told that their records are safe, as RELP's are. */
    public boolean acknowledges() {
        return false;
    }

    @Override
    public String toString() {
        return "tcp://" + NetUtil.toSocketAddressString(address);
    }
}
