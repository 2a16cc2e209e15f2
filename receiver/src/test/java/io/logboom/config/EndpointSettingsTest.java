package io.logboom.config;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.cli.Previews;
import io.logboom.testbed.Certificates;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointSettingsTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void makeCertificates() throws IOException {
        assumeTrue(Programs.canUse("openssl"));
        Certificates authority = Certificates.authority(folder, "ca");
        authority.server("ec", Certificates.EC);
        authority.server("rsa", Certificates.RSA);
        authority.expired("old");
        authority.openssl("pkey -in ec.key -aes256 -passout pass:word -out locked.key");
        authority.openssl("x509 -in ec.pem -outform DER -out ec.der");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tls  | tls: {cert: @old.pem, key: @old.key}   | tls.cert: the certificate "CN=old" expired on 2021-01-01
            tls  | tls: {cert: @ec.pem, key: @old.key}    | does not match the certificate "CN=ec"
            tls  | tls: {cert: @ec.pem, key: @rsa.key}    | does not match the certificate "CN=ec"
            tls  | tls: {cert: @ec.pem, key: @locked.key} | is encrypted
            tls  | tls: {cert: @ec.pem, key: @ec.pem}     | holds no private key
            tls  | tls: {cert: @ec.der, key: @ec.key}     | convert it to PEM
            tls  | tls: {cert: @none.pem, key: @ec.key}   | cannot read
            tls  | tls: {cert: @ec.pem, key: @ec.key, client_names: [a]} | needs client_ca
            tls  | tls: {cert: @ec.pem, key: @ec.key, client_ca: @ca.pem, client_names: [a*b]} | is not a name
            tls  | tls: {cert: @ec.pem, key: @ec.key, client_fingerprints: ['sha-1:E1:2D']} | is not a fingerprint
            tls  | tls: {cert: @ec.pem, key: @ec.key, client_fingerprints: []} | needs at least one fingerprint
            tls  | parse: none                            | tls: is missing
            relp | tls: {cert: @ec.pem, key: @ec.key}     | is not encrypted
            udp  | proxy_protocol: {from: [192.0.2.1]}    | is not read from datagrams
            tcp  | allow: []                              | needs at least one address
            tcp  | allow: [example.com]                   | is not a network
            tcp  | rate_limit: 10MiB                      | Write it like 10MiB/s
            """)
    void namesTheCause(String transport, String setting, String message) {
        String config = "inputs: {in: {listen: '%s://127.0.0.1:1', %s}}\noutputs: {out: {file: a.log}}"
                .formatted(transport, setting.replace("@", folder + "/"));
        assertThatThrownBy(() -> Previews.config(config)).hasMessageContaining(message);
    }
}
