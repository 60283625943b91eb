/* Types that stand for a kernel's. */
typedef unsigned int __be32;
enum state { RESET, RTS = 3, HUGE = 0x80000000u };
enum result { GOOD, BUSY = -16 };
enum wide { NARROW = 1, WIDE = 0x100000000ULL };
struct link { struct link *next; unsigned short lid; enum state state; };
struct only_pointed_to { int unused; };
