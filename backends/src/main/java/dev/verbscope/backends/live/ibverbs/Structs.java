package dev.verbscope.backends.live.ibverbs;

import dev.verbscope.backends.live.libc.Struct;
import java.util.Map;

/** The structs of libibverbs and the direct verbs. Those that the library allocates end at the last member we use. */
final class Structs {
    /** How far before its context some members of {@code struct verbs_context} lie. That struct grows at its start. */
    static final Map<String, Integer> BEFORE_CONTEXT = Map.of("query_port", 320, "query_device_ex", 104, "sz", 8);
    /** What {@code sz} counts besides the members before the context. */
    static final int WHOLE_CONTEXT = 328;

    static final Struct DEVICE = new Struct("ibv_device", 408, "@20 :4 transport_type @152 :256 dev_path");
    static final Struct CONTEXT = new Struct("ibv_context", 276, """
            device @64 ops.alloc_mw @80 ops.dealloc_mw @96 ops.poll_cq ops.req_notify_cq @168 ops.post_srq_recv
            @208 ops.post_send ops.post_recv @268 :4 async_fd num_comp_vectors""");
    static final Struct DEVICE_ATTR = new Struct("ibv_device_attr", 232, """
            @80 max_mr_size page_size_cap :4 vendor_id vendor_part_id hw_ver max_qp max_qp_wr device_cap_flags max_sge
            max_sge_rd max_cq max_cqe max_mr max_pd max_qp_rd_atom max_ee_rd_atom max_res_rd_atom max_qp_init_rd_atom
            max_ee_init_rd_atom atomic_cap max_ee max_rdd max_mw max_raw_ipv6_qp max_raw_ethy_qp max_mcast_grp
            max_mcast_qp_attach max_total_mcast_qp_attach max_ah max_fmr max_map_per_fmr max_srq max_srq_wr max_srq_sge
            :2 max_pkeys :1 local_ca_ack_delay phys_port_cnt""");
    static final Struct DEVICE_ATTR_EX = new Struct("ibv_device_attr_ex", 400, """
            @240 odp_caps.general_caps :4 odp_caps.per_transport_caps.rc_odp_caps odp_caps.per_transport_caps.uc_odp_caps
            odp_caps.per_transport_caps.ud_odp_caps :8 completion_timestamp_mask hca_core_clock device_cap_flags_ex
            :4 tso_caps.max_tso @300 rss_caps.max_rwq_indirection_tables rss_caps.max_rwq_indirection_table_size
            :8 rss_caps.rx_hash_fields_mask :1 rss_caps.rx_hash_function @328 :4 max_wq_type_rq
            packet_pacing_caps.qp_rate_limit_min packet_pacing_caps.qp_rate_limit_max @344 raw_packet_caps
            tm_caps.max_rndv_hdr_size tm_caps.max_num_tags @360 tm_caps.max_ops @368 :2 cq_mod_caps.max_cq_count
            cq_mod_caps.max_cq_period :8 max_dm_size @392 :4 xrc_odp_caps""");
    static final Struct PORT_ATTR = new Struct("ibv_port_attr", 64, """
            :4 state max_mtu active_mtu gid_tbl_len port_cap_flags max_msg_sz bad_pkey_cntr qkey_viol_cntr
            :2 pkey_tbl_len lid sm_lid :1 lmc max_vl_num sm_sl subnet_timeout init_type_reply active_width active_speed
            phys_state link_layer @48 :2 port_cap_flags2 :4 active_speed_ex""");
    static final Struct EFA_ATTR = new Struct(
            "efadv_device_attr",
            32,
            "@8 :4 max_sq_wr max_rq_wr :2 max_sq_sge max_rq_sge inline_buf_size @24 :4 device_caps max_rdma_size");
    /** From rdma-core's {@code hnsdv.h}, which releases before 52 lack. */
    static final Struct HNS_CONTEXT = new Struct("hnsdv_context", 24, "comp_mask flags :1 congest_type");

    static final Struct MR = new Struct("ibv_mr", 44, "@36 :4 lkey rkey");
    static final Struct MW = new Struct("ibv_mw", 20, "@16 :4 rkey");
    static final Struct CHANNEL = new Struct("ibv_comp_channel", 12, "@8 :4 fd");
    static final Struct CQ = new Struct("ibv_cq", 32, "@28 :4 cqe");
    static final Struct QP = new Struct("ibv_qp", 56, "@52 :4 qp_num");
    static final Struct SRQ_INIT_ATTR = new Struct("ibv_srq_init_attr", 24, "@8 :4 attr.max_wr attr.max_sge");
    static final Struct SRQ_ATTR = new Struct("ibv_srq_attr", 12, "@8 :4 srq_limit");
    static final Struct QP_INIT_ATTR = new Struct("ibv_qp_init_attr", 64, """
            @8 send_cq recv_cq srq :4 cap.max_send_wr cap.max_recv_wr cap.max_send_sge cap.max_recv_sge
            cap.max_inline_data qp_type sq_sig_all""");
    static final Struct AH_ATTR = new Struct("ibv_ah_attr", 32, """
            :16 grh.dgid :4 grh.flow_label :1 grh.sgid_index grh.hop_limit grh.traffic_class
            @24 :2 dlid @29 :1 is_global port_num""");
    static final Struct QP_ATTR = new Struct("ibv_qp_attr", 144, """
            :4 qp_state cur_qp_state path_mtu path_mig_state qkey rq_psn sq_psn dest_qp_num qp_access_flags
            @56 :32 ah_attr @120 :2 pkey_index @124 :1 en_sqd_async_notify sq_draining max_rd_atomic max_dest_rd_atomic
            min_rnr_timer port_num timeout retry_cnt rnr_retry""");
    static final Struct SGE = new Struct("ibv_sge", 16, "addr :4 length lkey");
    static final Struct RECV_WR = new Struct("ibv_recv_wr", 32, "wr_id next sg_list :4 num_sge");
    static final Struct SEND_WR = new Struct("ibv_send_wr", 128, """
            wr_id next sg_list :4 num_sge opcode send_flags imm_data :8 wr.rdma.remote_addr :4 wr.rdma.rkey
            @48 :8 wr.atomic.compare_add wr.atomic.swap :4 wr.atomic.rkey
            @40 :8 wr.ud.ah :4 wr.ud.remote_qpn wr.ud.remote_qkey
            @80 :8 bind_mw.mw :4 bind_mw.rkey :8 bind_mw.bind_info.mr bind_mw.bind_info.addr bind_mw.bind_info.length
            :4 bind_mw.bind_info.mw_access_flags""");
    static final Struct WC =
            new Struct("ibv_wc", 48, "wr_id :4 status opcode vendor_err byte_len imm_data qp_num src_qp wc_flags");
    static final Struct ASYNC_EVENT = new Struct("ibv_async_event", 16, "element :4 event_type");

    private Structs() {}
}
