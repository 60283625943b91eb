/* A struct with every kind of member, filled in by the compiler. See make. */
#include "kernel.h"
struct undefined;
struct sample {
    unsigned psn : 24;
    enum state state : 3;
    int delta : 5;
    enum state idle : 4;
    enum result result;
    enum result unnamed;
    enum wide wide;
    struct link link;
    const struct only_pointed_to *volatile pointed;
    struct undefined *restrict forward;
    int (*callback)(int);
    _Bool flag;
    float ratio;
    short grid[2][3];
    union { unsigned whole; unsigned char bytes[4]; };
    struct __attribute__((packed)) { char tag; unsigned long long across : 40; } packed;
    char rest[];
} sample __attribute__((section(".sample"))) = {
    .psn = 0x123456, .state = RTS, .delta = -3, .idle = RESET, .result = BUSY, .unnamed = -5, .wide = WIDE,
    .link = {.next = (void *) 0x1000, .lid = 0xc001, .state = HUGE}, .pointed = (void *) 0x2000, .flag = 1, .ratio = 1.5f,
    .grid = {{1, 2, 3}, {4, 5, -6}}, .whole = 0x01020304, .packed = {.tag = 7, .across = 0xfedcba9876},
};
