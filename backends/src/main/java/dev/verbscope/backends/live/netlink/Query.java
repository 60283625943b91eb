package dev.verbscope.backends.live.netlink;

import dev.verbscope.backends.capture.inventory.Resource;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How netlink lists one kind of object.
 *
 * @param table the attribute that holds a message's entries
 * @param number the attribute that numbers an entry
 * @param counted its name in the device's summary
 * @param rawCommand the command for its raw context, or 0
 */
record Query(Resource resource, int command, int table, int number, String counted, int rawCommand) {
    static final List<Query> ALL = List.of(
            new Query(Resource.QP, Nldev.CMD_RES_QP_GET, Nldev.RES_QP, Nldev.RES_LQPN, "qp", Nldev.CMD_RES_QP_GET_RAW),
            new Query(Resource.CQ, Nldev.CMD_RES_CQ_GET, Nldev.RES_CQ, Nldev.RES_CQN, "cq", Nldev.CMD_RES_CQ_GET_RAW),
            new Query(
                    Resource.SRQ,
                    Nldev.CMD_RES_SRQ_GET,
                    Nldev.RES_SRQ,
                    Nldev.RES_SRQN,
                    "srq",
                    Nldev.CMD_RES_SRQ_GET_RAW),
            new Query(Resource.MR, Nldev.CMD_RES_MR_GET, Nldev.RES_MR, Nldev.RES_MRN, "mr", Nldev.CMD_RES_MR_GET_RAW),
            new Query(Resource.PD, Nldev.CMD_RES_PD_GET, Nldev.RES_PD, Nldev.RES_PDN, "pd", 0),
            new Query(Resource.CM_ID, Nldev.CMD_RES_CM_ID_GET, Nldev.RES_CM_ID, Nldev.RES_CM_IDN, "cm_id", 0),
            new Query(Resource.CONTEXT, Nldev.CMD_RES_CTX_GET, Nldev.RES_CTX, Nldev.RES_CTXN, "ctx", 0));

    /** The kernel's key for an object: its number, and for a management QP also its port. */
    long key(Values attributes) {
        long key = attributes.number(resource.number()).orElse(0);
        boolean management = resource == Resource.QP && key <= 1 && Resource.isManagement(attributes);
        return management ? key | attributes.number(Keys.PORT).orElse(0) << 24 : key;
    }

    /** The arguments that name one object, or null for one that is bound to no port and so cannot be named. */
    int @Nullable [] naming(int device, Values attributes) {
        int key = (int) key(attributes);
        if (resource != Resource.QP && resource != Resource.CM_ID) {
            return new int[] {Nldev.DEV_INDEX, device, number, key};
        }
        int port = (int) attributes.number(Keys.PORT).orElse(0);
        return port == 0 ? null : new int[] {Nldev.DEV_INDEX, device, Nldev.PORT_INDEX, port, number, key};
    }
}
