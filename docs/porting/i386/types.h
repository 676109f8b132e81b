/* clang-format off */
/*  type name   formula   field     range bits shift align use */
MAIN(0,  NONE,  S, ZERO,  NO_FIELD, LOW,  32,  0,    0,    PLAIN)
MAIN(1,  32,    S, ZERO,  DATA32,   LOW,  32,  0,    0,    PLAIN)
MAIN(2,  PC32,  S, P,     DATA32,   LOW,  32,  0,    0,    PLAIN)
RARE(4,  PLT32, S, P,     DATA32,   LOW,  32,  0,    0,    PLAIN)
