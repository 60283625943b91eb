package dev.verbscope.model.verbs;

/** An {@code ibv_qp_cap}. */
public record QpCapacity(int sendRequests, int receiveRequests, int sendSges, int receiveSges, int inlineBytes) {}
