/** The Devices view: the tree of hosts, devices and their objects, and the selected one's attributes. */
@NullMarked
package dev.verbscope.app.views.devices;

import org.jspecify.annotations.NullMarked;
