package io.logboom.listen;

import io.logboom.log.Reasons;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.haproxy.HAProxyCommand;
import io.netty.handler.codec.haproxy.HAProxyMessage;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;
import io.netty.util.NetUtil;
import io.netty.util.ReferenceCountUtil;

/** Takes the sender's address from a PROXY header of either version, and then leaves the pipeline. */
final class ProxyHeader extends ChannelInboundHandlerAdapter {
    private final Connection connection;

    ProxyHeader(Connection connection) {
        this.connection = connection;
    }

    /** Goes right before this handler. */
    static ChannelInboundHandlerAdapter decoder() {
        return new HAProxyMessageDecoder();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HAProxyMessage header) {
            String client = header.command() == HAProxyCommand.PROXY ? header.sourceAddress() : null;
            connection.proxiedFor(client == null ? null : NetUtil.createInetAddressFromIpAddressString(client));
            context.pipeline().remove(this);
        }
        ReferenceCountUtil.release(message);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof DecoderException) {
            connection.refuse(
                    Refusal.PROXY_HEADER,
                    "its PROXY header is damaged (" + Reasons.of(cause) + "). Check the balancer's settings");
        } else {
            context.fireExceptionCaught(cause);
        }
    }
}
