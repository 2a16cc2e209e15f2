package io.logboom.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers one HTTP request and closes, so that no caller can pile up responses. Confined to the admin thread. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Exchange extends SimpleChannelInboundHandler<HttpObject> {
    private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'";

    private final Monitor monitor;
    private final InetSocketAddress bound;
    private boolean answered;

    private Exchange(Monitor monitor, InetSocketAddress bound) {
        this.monitor = monitor;
        this.bound = bound;
    }

    static void serve(Channel connection, Monitor monitor, InetSocketAddress bound) {
        connection.pipeline().addLast(new HttpServerCodec(), new Exchange(monitor, bound));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) throws IOException {
        if (message instanceof HttpRequest request && !answered) {
            answered = true;
            context.writeAndFlush(answer(request)).addListener(ChannelFutureListener.CLOSE);
        }
    }

    private FullHttpResponse answer(HttpRequest request) throws IOException {
        if (request.decoderResult().isFailure()) {
            return text(HttpResponseStatus.BAD_REQUEST, "This is logboom's admin endpoint, which speaks plain HTTP.");
        }
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            FullHttpResponse refusal = text(HttpResponseStatus.METHOD_NOT_ALLOWED, "Use GET.");
            refusal.headers().set(HttpHeaderNames.ALLOW, "GET, HEAD");
            return refusal;
        }
        QueryStringDecoder uri = new QueryStringDecoder(request.uri());
        return switch (uri.rawPath()) {
            case "/healthz" ->
                verdict(
                        monitor.service().isAlive()
                                ? List.of()
                                : List.of("a thread of the pipeline has died or hangs"));
            case "/readyz" -> verdict(monitor.unready());
            default ->
                isForUs(request.headers().get(HttpHeaderNames.HOST))
                        ? content(uri)
                        : text(
                                HttpResponseStatus.FORBIDDEN,
                                "Ask for localhost or an IP address. A proxy in front must send one of them as Host.");
        };
    }

    private FullHttpResponse content(QueryStringDecoder uri) throws IOException {
        return switch (uri.rawPath()) {
            case "/metrics" -> response(HttpResponseStatus.OK, Metrics.CONTENT_TYPE, Metrics.scrape(monitor));
            case "/status.json" -> status(uri);
            case "/" -> file("index.html", "text/html");
            case "/page.css" -> file("page.css", "text/css");
            case "/page.js", "/chart.js", "/text.js" -> file(uri.rawPath().substring(1), "text/javascript");
            case "/icon.svg" -> file("icon.svg", "image/svg+xml");
            default -> text(HttpResponseStatus.NOT_FOUND, "Try /, /status.json, /metrics, /healthz or /readyz.");
        };
    }

    private FullHttpResponse status(QueryStringDecoder uri) {
        String find;
        try {
            find = uri.parameters().getOrDefault("find", List.of("")).getFirst();
        } catch (IllegalArgumentException e) {
            return text(HttpResponseStatus.BAD_REQUEST, "The query has a bad % escape.");
        }
        return response(
                HttpResponseStatus.OK,
                "application/json",
                monitor.status(find).toJson().getBytes(UTF_8));
    }

    /** A web site can point its own name at 127.0.0.1, and have a visitor's browser read what answers there. */
    private boolean isForUs(@Nullable String hostHeader) {
        if (hostHeader == null || !bound.getAddress().isLoopbackAddress()) {
            return true;
        }
        String host = hostHeader.replaceFirst(":\\d*$", "");
        return host.equalsIgnoreCase("localhost")
                || host.equalsIgnoreCase(bound.getHostString())
                || NetUtil.isValidIpV4Address(host)
                || NetUtil.isValidIpV6Address(host);
    }

    private static FullHttpResponse verdict(List<String> troubles) {
        return troubles.isEmpty()
                ? text(HttpResponseStatus.OK, "ok")
                : text(HttpResponseStatus.SERVICE_UNAVAILABLE, String.join("\n", troubles));
    }

    private static FullHttpResponse file(String name, String type) throws IOException {
        try (InputStream file = requireNonNull(Exchange.class.getResourceAsStream(name))) {
            return response(HttpResponseStatus.OK, type + "; charset=utf-8", file.readAllBytes());
        }
    }

    private static FullHttpResponse text(HttpResponseStatus status, String line) {
        return response(status, "text/plain; charset=utf-8", (line + "\n").getBytes(UTF_8));
    }

    private static FullHttpResponse response(HttpResponseStatus status, String type, byte[] body) {
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, type)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, body.length)
                .set(HttpHeaderNames.CONNECTION, "close")
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY)
                .set("x-content-type-options", "nosniff");
        return response;
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof IOException)) {
            LOG.error("The admin endpoint closed a connection after an internal error", cause);
        }
        context.close();
    }
}
