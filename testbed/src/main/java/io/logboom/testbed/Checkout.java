package io.logboom.testbed;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** The source tree that this code was built in. */
public final class Checkout {
    private Checkout() {}

    public static Path root() {
        Path folder = Path.of(URI.create(Checkout.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        while (!Files.isDirectory(folder.resolve(".ci"))) {
            folder = requireNonNull(folder.getParent(), "not inside a checkout");
        }
        return folder;
    }
}
