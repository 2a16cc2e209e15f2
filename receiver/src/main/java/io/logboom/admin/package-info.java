/** What an operator sees of a running service: metrics, health, the status page, status and tail. */
@NullMarked
package io.logboom.admin;

import org.jspecify.annotations.NullMarked;
