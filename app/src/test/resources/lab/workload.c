/* Someone else's RDMA program, for the lab tests to watch. With a number, it holds that many idle QPs on rxe0. */
#include <infiniband/verbs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MUST(x) ({ __auto_type result = (x); if (!result) { perror(#x); exit(1); } result; })

static struct side {
    struct ibv_context *context;
    struct ibv_pd *pd;
    struct ibv_mr *mr;
    union ibv_gid gid;
    char memory[4096];
} sides[2];

static void open_side(struct side *side, const char *name) {
    struct ibv_device **device = MUST(ibv_get_device_list(NULL));
    while (strcmp(ibv_get_device_name(MUST(*device)), name)) device++;
    side->context = MUST(ibv_open_device(*device));
    side->pd = MUST(ibv_alloc_pd(side->context));
    side->mr = MUST(ibv_reg_mr(side->pd, side->memory, sizeof side->memory, IBV_ACCESS_LOCAL_WRITE));
    MUST(!ibv_query_gid(side->context, 1, 1, &side->gid));
}

static struct ibv_cq *make_cq(struct side *side, int entries) {
    return MUST(ibv_create_cq(side->context, entries, NULL, NULL, 0));
}

static struct ibv_qp *make_qp(struct side *side, struct ibv_cq *send, struct ibv_cq *receive, struct ibv_srq *srq) {
    struct ibv_qp_init_attr init = {
        .send_cq = send, .recv_cq = receive, .srq = srq, .qp_type = IBV_QPT_RC, .cap = {7, 7, 1, 1, 32}};
    return MUST(ibv_create_qp(side->pd, &init));
}

/* Walks a QP up to RTS, leaving some attributes out of the last call, and returns that call's result. */
static int connect_to(struct ibv_qp *qp, struct side *far, int far_qpn, int left_out) {
    struct ibv_qp_attr a = {
        .port_num = 1, .path_mtu = IBV_MTU_512, .dest_qp_num = far_qpn, .timeout = 19, .retry_cnt = 5,
        .rnr_retry = 6, .min_rnr_timer = 12, .max_rd_atomic = 1, .max_dest_rd_atomic = 1,
        .ah_attr = {.is_global = 1, .port_num = 1, .grh = {.dgid = far->gid, .sgid_index = 1, .hop_limit = 9}}};
    a.qp_state = IBV_QPS_INIT;
    MUST(!ibv_modify_qp(qp, &a, IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
    a.qp_state = IBV_QPS_RTR;
    MUST(!ibv_modify_qp(qp, &a, IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                                IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER));
    a.qp_state = IBV_QPS_RTS;
    return ibv_modify_qp(qp, &a, (IBV_QP_STATE | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_SQ_PSN |
                                  IBV_QP_MAX_QP_RD_ATOMIC) & ~left_out);
}

static void post(struct side *side, struct ibv_qp *qp, int receives, int sends) {
    struct ibv_sge sge = {(uintptr_t) side->memory, 32, side->mr->lkey};
    struct ibv_recv_wr receive = {.sg_list = &sge, .num_sge = 1}, *bad_receive;
    struct ibv_send_wr send = {.sg_list = &sge, .num_sge = 1, .opcode = IBV_WR_SEND,
                               .send_flags = IBV_SEND_SIGNALED | IBV_SEND_INLINE}, *bad_send;
    while (receives--)
        MUST(!(qp->srq ? ibv_post_srq_recv(qp->srq, &receive, &bad_receive) : ibv_post_recv(qp, &receive, &bad_receive)));
    while (sends--) MUST(!ibv_post_send(qp, &send, &bad_send));
}

static void wait_for(const char *file) {
    fflush(stdout);
    while (access(file, F_OK)) usleep(50000);
}

int main(int argc, char **argv) {
    struct side *a = &sides[0], *b = &sides[1];
    open_side(a, "rxe0");
    if (argc > 1) {
        struct ibv_cq *cq = make_cq(a, 1);
        for (int count = atoi(argv[1]); count > 0; count--) make_qp(a, cq, cq, NULL);
        puts("ready");
        wait_for("/tmp/end");
        return 0;
    }
    open_side(b, "rxe1");
    strcpy(a->memory, "private payload");

    /* Freed structs stay on the heap, to mislead whoever searches it. */
    struct ibv_cq *send_cq = make_cq(a, 15), *receive_cq = make_cq(a, 15), *far_cq = make_cq(b, 31);
    struct ibv_qp *brief = make_qp(a, send_cq, send_cq, NULL);
    struct ibv_srq_init_attr sizes = {.attr = {15, 1}};
    struct ibv_qp *sender = make_qp(a, send_cq, receive_cq, NULL), *idle = make_qp(a, send_cq, receive_cq, NULL);
    struct ibv_qp *receiver = make_qp(b, far_cq, far_cq, MUST(ibv_create_srq(b->pd, &sizes)));
    printf("{\"brief\": %u, \"sender\": %u, \"idle\": %u, \"receiver\": %u, \"key\": %u}\n", brief->qp_num,
           sender->qp_num, idle->qp_num, receiver->qp_num, a->mr->lkey);
    wait_for("/tmp/go");

    MUST(connect_to(brief, b, 999, IBV_QP_TIMEOUT));
    MUST(!ibv_modify_qp(brief, &(struct ibv_qp_attr){.qp_state = IBV_QPS_ERR}, IBV_QP_STATE));
    MUST(!ibv_destroy_qp(brief));
    MUST(!connect_to(sender, b, receiver->qp_num, 0));
    MUST(!connect_to(receiver, a, sender->qp_num, 0));
    post(b, receiver, 5, 0);
    post(a, sender, 1, 3);
    puts("\"posted\"");
    wait_for("/tmp/poll");

    struct ibv_wc completions[8];
    printf("[%d, %d]\n", ibv_poll_cq(send_cq, 8, completions), ibv_poll_cq(far_cq, 8, completions));
    return 0;
}
