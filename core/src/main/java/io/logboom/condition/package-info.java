/** The one condition language: tests of a record's fields, for steps and for routing. */
@NullMarked
package io.logboom.condition;

import org.jspecify.annotations.NullMarked;
