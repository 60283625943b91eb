package dev.verbscope.backends.live.netlink;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.List;

/** Turns the messages about the system, a device and a port into their values. */
final class DeviceDecoder {
    private static final List<Value> NODE_TYPES =
            EntryDecoder.texts("UNKNOWN CA SWITCH ROUTER RNIC USNIC USNIC_UDP UNSPECIFIED");
    private static final List<Value> PHYSICAL_STATES = EntryDecoder.texts(
            "NOP SLEEP POLLING DISABLED PORT_CONFIGURATION_TRAINING LINK_UP LINK_ERROR_RECOVERY PHY_TEST");
    /** By bit; a dash is a bit with no name. */
    private static final List<String> DEVICE_CAPABILITIES = List.of("""
            RESIZE_MAX_WR BAD_PKEY_CNTR BAD_QKEY_CNTR RAW_MULTI AUTO_PATH_MIG CHANGE_PHY_PORT UD_AV_PORT_ENFORCE \
            CURR_QP_STATE_MOD SHUTDOWN_PORT INIT_TYPE PORT_ACTIVE_EVENT SYS_IMAGE_GUID RC_RNR_NAK_GEN SRQ_RESIZE \
            N_NOTIFY_CQ - - MEM_WINDOW UD_IP_CSUM - XRC MEM_MGT_EXTENSIONS - MEM_WINDOW_TYPE_2A MEM_WINDOW_TYPE_2B \
            RC_IP_CSUM RAW_IP_CSUM - - MANAGED_FLOW_STEERING - - - - RAW_SCATTER_FCS - PCI_WRITE_END_PADDING - \
            FLUSH_GLOBAL FLUSH_PERSISTENT ATOMIC_WRITE CC_DMA_BOUNCE""".split(" ", -1));

    private DeviceDecoder() {}

    static Values decode(Attributes message, boolean port) {
        Values.Builder values = Values.builder();
        while (message.next()) {
            switch (message.type()) {
                case Nldev.DEV_INDEX -> values.put(Facts.DEVICE_INDEX, message.number(), Unit.NUMBER);
                case Nldev.DEV_NAME -> values.put(Keys.NAME, message.string());
                case Nldev.PORT_INDEX -> values.put(port ? Keys.PORT : "phys_port_cnt", message.number(), Unit.NUMBER);
                case Nldev.CAP_FLAGS -> capabilities(values, message.number(), port);
                case Nldev.FW_VERSION -> values.put("fw_ver", message.string());
                case Nldev.NODE_GUID -> values.put("node_guid", Facts.guid(message.number()));
                case Nldev.SYS_IMAGE_GUID -> values.put("sys_image_guid", Facts.guid(message.number()));
                case Nldev.DEV_NODE_TYPE -> values.put("node_type", EntryDecoder.of(NODE_TYPES, message.number()));
                case Nldev.DEV_PROTOCOL -> values.put("protocol", message.string());
                case Nldev.DEV_DIM -> values.put("adaptive_moderation", Value.flag(message.number() != 0));
                case Nldev.SUBNET_PREFIX -> values.put("subnet_prefix", Facts.guid(message.number()));
                case Nldev.LID -> values.put("lid", message.number(), Unit.NUMBER);
                case Nldev.SM_LID -> values.put("sm_lid", message.number(), Unit.NUMBER);
                case Nldev.LMC -> values.put("lmc", message.number(), Unit.NUMBER);
                case Nldev.PORT_STATE -> values.put(Keys.STATE, Facts.portState(message.number()));
                case Nldev.PORT_PHYS_STATE ->
                    values.put("phys_state", EntryDecoder.of(PHYSICAL_STATES, message.number()));
                case Nldev.NDEV_NAME -> values.put("netdev", message.string());
                case Nldev.NDEV_INDEX -> values.put("netdev_index", message.number(), Unit.NUMBER);
                case Nldev.SYS_ATTR_NETNS_MODE -> values.put("netns", message.number() != 0 ? "shared" : "exclusive");
                case Nldev.SYS_ATTR_COPY_ON_FORK -> values.put("copy_on_fork", message.number() != 0 ? "on" : "off");
                case Nldev.SYS_ATTR_PRIVILEGED_QKEY_MODE ->
                    values.put("privileged_qkey", message.number() != 0 ? "on" : "off");
                case Nldev.DEV_TYPE ->
                    values.put(Keys.TYPE, message.number() == 1 ? Value.text("SMI") : Value.number(message.number()));
                case Nldev.PARENT_NAME -> values.put("parent", message.string());
                default -> {}
            }
        }
        return values.build();
    }

    /** How many objects of each kind a device has. */
    static Values summary(Attributes message) {
        Values.Builder counts = Values.builder();
        if (message.find(Nldev.RES_SUMMARY)) {
            for (Attributes table = message.nested(); table.next(); ) {
                Attributes name = table.nested();
                Attributes count = table.nested();
                if (name.find(Nldev.RES_SUMMARY_ENTRY_NAME) && count.find(Nldev.RES_SUMMARY_ENTRY_CURR)) {
                    counts.put(name.string(), count.number(), Unit.COUNT);
                }
            }
        }
        return counts.build();
    }

    private static void capabilities(Values.Builder values, long flags, boolean port) {
        if (port) {
            values.put("port_cap_flags", flags & 0xffff_ffffL, Unit.HEX).put("port_cap_flags2", flags >>> 32, Unit.HEX);
        } else {
            values.put("device_cap_flags", flags & 0xffff_ffffL, Unit.HEX).put("device_cap_flags_ex", flags, Unit.HEX);
            values.put("caps", Facts.flags(DEVICE_CAPABILITIES, flags));
        }
    }
}
