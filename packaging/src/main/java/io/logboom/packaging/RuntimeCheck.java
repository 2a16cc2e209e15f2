package io.logboom.packaging;

import com.github.luben.zstd.util.Native;
import io.netty.channel.epoll.Epoll;
import io.netty.handler.ssl.OpenSsl;
import java.nio.charset.Charset;
import java.security.KeyPairGenerator;
import tools.jackson.databind.json.JsonMapper;

/**
 * Fails the build if the packaged run time lacks what only some configs use. It runs with no usable temporary folder,
 * so every native library must come from the package's own.
 */
public final class RuntimeCheck {
    public record Sample(int count) {}

    private RuntimeCheck() {}

    public static void main(String[] arguments) throws Exception {
        Epoll.ensureAvailability();
        OpenSsl.ensureAvailability();
        Native.load();
        // Kafka's run-time dependencies, so not there to compile against.
        Class.forName("net.jpountz.lz4.LZ4Factory").getMethod("nativeInstance").invoke(null);
        Class.forName("org.xerial.snappy.Snappy");

        var _ = JsonMapper.shared().writeValueAsString(new Sample(1));
        var _ = Charset.forName("EUC-JP");
        var _ = Charset.forName("x-IBM943");
        var _ = KeyPairGenerator.getInstance("EC").generateKeyPair();
        Class.forName("javax.security.sasl.Sasl");
        Class.forName("com.sun.security.auth.module.Krb5LoginModule");
        Class.forName("com.sun.management.OperatingSystemMXBean");
        Class.forName("sun.misc.Signal");
    }
}
