/* clang-format off */
/*  type name    formula     field     range   bits shift align use */
MAIN( 0, NONE,   S,    ZERO, NO_FIELD, LOW,    32,  0,    0,    PLAIN)
MAIN( 1, 32,     S,    ZERO, DATA32,   LOW,    32,  0,    0,    PLAIN)
MAIN( 2, PC32,   S,    P,    DATA32,   LOW,    32,  0,    0,    PLAIN)
RARE( 3, GOT32,  SLOT, ZERO, DATA32,   LOW,    32,  0,    0,    PLAIN)
MAIN( 4, PLT32,  S,    P,    DATA32,   LOW,    32,  0,    0,    PLAIN)
MAIN( 9, GOTOFF, S,    ZERO, DATA32,   LOW,    32,  0,    0,    PLAIN)
RARE(10, GOTPC,  GOT,  P,    ZERO_GOT, LOW,    32,  0,    0,    PLAIN)
RARE(20, 16,     S,    ZERO, DATA16,   EITHER, 16,  0,    0,    PLAIN)
RARE(21, PC16,   S,    P,    DATA16,   SIGNED, 16,  0,    0,    PLAIN)
RARE(22, 8,      S,    ZERO, DATA8,    EITHER,  8,  0,    0,    PLAIN)
RARE(23, PC8,    S,    P,    DATA8,    SIGNED,  8,  0,    0,    PLAIN)
RARE(43, GOT32X, SLOT, ZERO, DATA32,   LOW,    32,  0,    0,    PLAIN)
