package dev.verbscope.backends.live.ibverbs;

import dev.verbscope.model.verbs.Gid;

/**
 * Where on a device our QPs live.
 *
 * @param lid 0 on RoCE
 */
public record Endpoint(String device, String driver, int port, int gidIndex, Gid gid, int lid) {}
