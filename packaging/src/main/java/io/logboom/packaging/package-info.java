/** Programs that run while the packages are made. They are not shipped. */
@NullMarked
package io.logboom.packaging;

import org.jspecify.annotations.NullMarked;
