#include "kernel.h"
struct link link; struct only_pointed_to pointed; enum result result; enum wide wide; __be32 be; long word;
int call(int argument) { return argument; }
