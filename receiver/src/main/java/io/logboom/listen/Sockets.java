package io.logboom.listen;

import io.logboom.config.SocketAddresses;
import io.logboom.log.OperatorException;
import io.logboom.log.Reasons;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.unix.IntegerUnixChannelOption;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.nio.channels.spi.SelectorProvider;
import java.util.function.Consumer;

/** Chooses Netty's transport: epoll where there is one, NIO elsewhere. */
public final class Sockets {
    private static final IntegerUnixChannelOption KEEP_ALIVE =
            new IntegerUnixChannelOption("KEEP_ALIVE", InheritedSockets.SOL_SOCKET, 9);

    private Sockets() {}

    /** Each thread starts when it is first needed. */
    public static EventLoopGroup loops(String name, int threads) {
        return new MultiThreadIoEventLoopGroup(
                threads,
                new DefaultThreadFactory(name, true),
                Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }

    /** A socket of the address's family alone, for otherwise {@code 0.0.0.0} would take IPv6 senders too. */
    public static ServerChannel newServerChannel(InetSocketAddress address) {
        return Epoll.isAvailable()
                ? new EpollServerSocketChannel(familyOf(address))
                : new NioServerSocketChannel(SelectorProvider.provider(), familyOf(address));
    }

    /** For a caller that does not bind a wildcard address. */
    public static ServerChannel newServerChannel() {
        return Epoll.isAvailable() ? new EpollServerSocketChannel() : new NioServerSocketChannel();
    }

    private static SocketProtocolFamily familyOf(InetSocketAddress address) {
        return address.getAddress() instanceof Inet6Address ? SocketProtocolFamily.INET6 : SocketProtocolFamily.INET;
    }

    /** Returns the endpoint's socket, inherited or newly bound, prepared and registered, but not reading. */
    static Channel open(Endpoint endpoint, EventLoop loop, Consumer<Channel> prepare) throws OperatorException {
        boolean datagrams = endpoint.transport().isDatagrams();
        try {
            InetSocketAddress address = SocketAddresses.resolve(endpoint.address());
            Channel inherited = InheritedSockets.channelFor(address, datagrams);
            Channel channel = inherited != null ? inherited : unbound(address, datagrams);
            channel.config().setAutoRead(false);
            prepare.accept(channel);
            ChannelFuture opened = loop.register(channel).awaitUninterruptibly();
            if (opened.isSuccess() && inherited == null) {
                opened = channel.bind(address).awaitUninterruptibly();
            }
            if (!opened.isSuccess()) {
                channel.close().awaitUninterruptibly();
                throw cannotListen(endpoint, opened.cause());
            }
            return channel;
        } catch (IOException | ChannelException e) {
            throw cannotListen(endpoint, e);
        }
    }

    /** Call for a listener and for its connections. On Linux they inherit it, which spares each a system call. */
    static void keepAlive(Channel channel) {
        if (channel instanceof EpollServerSocketChannel) {
            channel.config().setOption(KEEP_ALIVE, 1);
        } else if (!Epoll.isAvailable()) {
            channel.config().setOption(ChannelOption.SO_KEEPALIVE, true);
        }
    }

    private static Channel unbound(InetSocketAddress address, boolean datagrams) {
        if (datagrams) {
            return Epoll.isAvailable()
                    ? new EpollDatagramChannel(familyOf(address))
                    : new NioDatagramChannel(familyOf(address));
        }
        Channel server = newServerChannel(address);
        server.config().setOption(ChannelOption.SO_REUSEADDR, true);
        return server;
    }

    private static OperatorException cannotListen(Endpoint endpoint, Throwable cause) {
        String reason = Reasons.of(cause).replaceFirst(".*failed.*?: ", "");
        String mend;
        if (InheritedSockets.hasPort(
                endpoint.address().getPort(), endpoint.transport().isDatagrams())) {
            mend = "The socket unit holds this port on another address. Give both the same one";
        } else if (reason.contains("in use")) {
            mend = "Stop the program that holds the port, or choose another";
        } else if (reason.contains("denied")) {
            mend = "A port below 1024 needs root or CAP_NET_BIND_SERVICE";
        } else {
            mend = "Use an address of this machine";
        }
        return new OperatorException("cannot listen on " + endpoint + ": " + reason + ". " + mend);
    }
}
