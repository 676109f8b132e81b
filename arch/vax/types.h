/* clang-format off */
/*   type name   formula   field     range     bits shift align use */
MAIN(  0, NONE,  S, ZERO,  NO_FIELD, LOW,      32,  0,    0,    PLAIN)
MAIN(  1, 32,    S, ZERO,  DATA32,   LOW,      32,  0,    0,    PLAIN)
RARE(  2, 16,    S, ZERO,  DATA16,   EITHER,   16,  0,    0,    PLAIN)
RARE(  3, 8,     S, ZERO,  DATA8,    EITHER,    8,  0,    0,    PLAIN)
MAIN(  4, PC32,  S, P_END, DATA32,   LOW,      32,  0,    0,    PLAIN)
RARE(  5, PC16,  S, P_END, DATA16,   SIGNED,   16,  0,    0,    PLAIN)
RARE(  6, PC8,   S, P_END, DATA8,    SIGNED,    8,  0,    0,    PLAIN)
MAIN(  7, GOT32, S, P_END, DATA32,   LOW,      32,  0,    0,    PLAIN)
MAIN( 13, PLT32, S, P_END, DATA32,   LOW,      32,  0,    0,    MAYBE_CALL)
RARE( 23, GNU_VTINHERIT, S, ZERO, NO_FIELD, LOW, 32, 0,   0,    PLAIN)
RARE( 24, GNU_VTENTRY, S, ZERO, NO_FIELD, LOW, 32,  0,    0,    PLAIN)

REFUSED(19, COPY,     DYNAMIC)
REFUSED(20, GLOB_DAT, DYNAMIC)
REFUSED(21, JMP_SLOT, DYNAMIC)
REFUSED(22, RELATIVE, DYNAMIC)
