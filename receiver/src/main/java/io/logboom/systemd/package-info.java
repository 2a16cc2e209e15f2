/** Tells systemd how the service is doing. */
@NullMarked
package io.logboom.systemd;

import org.jspecify.annotations.NullMarked;
