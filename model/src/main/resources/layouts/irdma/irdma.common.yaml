id: irdma.common
title: irdma's states and types
source: Linux 6.12, irdma defs.h
enums:
  tcp_state: {0: NON_EXISTENT, 1: CLOSED, 2: LISTEN, 3: SYN_SEND, 4: SYN_RECEIVED, 5: ESTABLISHED, 6: CLOSE_WAIT,
    7: FIN_WAIT_1, 8: CLOSING, 9: LAST_ACK, 10: FIN_WAIT_2, 11: TIME_WAIT, 12: RESERVED_1, 13: RESERVED_2, 14: RESERVED_3,
    15: RESERVED_4}
