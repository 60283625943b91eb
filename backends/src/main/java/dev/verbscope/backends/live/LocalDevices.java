package dev.verbscope.backends.live;

import dev.verbscope.backends.live.sysfs.Sysfs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The RDMA devices of this machine, from a glance at sysfs that calls nothing native.
 *
 * @param whyNone in a sentence or two, with what to do about it; empty if there are devices
 */
public record LocalDevices(List<String> names, String whyNone) {
    public static LocalDevices find() {
        return find(System.getProperty("os.name"), Sysfs.KERNELS);
    }

    static boolean onLinux() {
        return System.getProperty("os.name").equals("Linux");
    }

    static LocalDevices find(String system, Path sysfs) {
        if (!system.equals("Linux")) {
            return none("Local devices are read from the Linux kernel, and this is " + system
                    + ". A Linux host can be attached over ssh.");
        } else if (!Files.isDirectory(sysfs)) {
            return none(
                    "This machine has no RDMA devices: the kernel's RDMA core is not loaded, or a container hides it (there is no "
                            + sysfs + ").");
        }
        List<String> names = new Sysfs(sysfs).devices();
        return !names.isEmpty()
                ? new LocalDevices(names, "")
                : none(
                        "This machine has no RDMA devices. Load your card's driver or, as root, make a software one: rdma link add rxe0 type rxe netdev eth0");
    }

    private static LocalDevices none(String why) {
        return new LocalDevices(List.of(), why);
    }
}
