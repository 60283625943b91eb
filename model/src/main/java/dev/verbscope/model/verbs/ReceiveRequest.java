package dev.verbscope.model.verbs;

import java.util.List;

/** An {@code ibv_recv_wr}. */
public record ReceiveRequest(long id, List<Sge> sges) {}
