/* clang-format off */
/*  type name        formula     field     range     bits shift align use */
MAIN(19, CALL_PLT,    S,    P,    U_AND_I,  SIGNED_HA, 32, 12, 0, CALL)
MAIN(23, PCREL_HI20,  S,    P,    U_TYPE,   SIGNED_HA, 32, 12, 0, PLAIN)
/* A low half has the value of its high half, once they are combined. */
MAIN(24, PCREL_LO12_I, S,   P,    I_TYPE,   SIGNED_HA, 32, 12, 0, PLAIN)
#if KLD_WORD_BITS == 64
MAIN( 2, 64,          S,    ZERO, DATA64,   LOW,       64,  0, 0, PLAIN)
#else
MAIN( 1, 32,          S,    ZERO, DATA32,   LOW,       32,  0, 0, PLAIN)
#endif
MAIN( 0, NONE,        S,    ZERO, NO_FIELD, LOW,       32,  0, 0, PLAIN)
MAIN(51, RELAX,       S,    ZERO, NO_FIELD, LOW,       32,  0, 0, PLAIN)
MAIN(39, SUB32,       S,    ZERO, WORD32,   EITHER,    32,  0, 0, PLAIN)
MAIN(26, HI20,        S,    ZERO, U_TYPE,   SIGNED_HA, 32, 12, 0, PLAIN)
MAIN(27, LO12_I,      S,    ZERO, I_TYPE,   LOW,       12,  0, 0, PLAIN)
MAIN(44, RVC_BRANCH,  S,    P,    CB_TYPE,  SIGNED,     9,  0, 1, JUMP)
MAIN(45, RVC_JUMP,    S,    P,    CJ_TYPE,  SIGNED,    12,  0, 1, CALL)
MAIN(16, BRANCH,      S,    P,    B_TYPE,   SIGNED,    13,  0, 1, JUMP)
MAIN(17, JAL,         S,    P,    J_TYPE,   SIGNED,    21,  0, 1, CALL)
MAIN(25, PCREL_LO12_S, S,   P,    S_TYPE,   SIGNED_HA, 32, 12, 0, PLAIN)
MAIN(28, LO12_S,      S,    ZERO, S_TYPE,   LOW,       12,  0, 0, PLAIN)

RARE(43, ALIGN,       S,    ZERO, NO_FIELD, LOW,       32,  0, 0, PLAIN)

#if KLD_WORD_BITS == 64
RARE( 1, 32,          S,    ZERO, DATA32,   EITHER,    32,  0, 0, PLAIN)
#else
RARE( 2, 64,          S,    ZERO, WORD64,   LOW,       32,  0, 0, PLAIN)
#endif
RARE(57, 32_PCREL,    S,    P,    DATA32,   SIGNED,    32,  0, 0, PLAIN)
RARE(59, PLT32,       S,    P,    DATA32,   SIGNED,    32,  0, 0, PLT)
RARE(41, GOT32_PCREL, SLOT, P,    DATA32,   SIGNED,    32,  0, 0, PLAIN)

RARE(18, CALL,        S,    P,    U_AND_I,  SIGNED_HA, 32, 12, 0, CALL)

RARE(46, RVC_LUI,     S,    ZERO, CI_TYPE,  SIGNED_HA, 18, 12, 0, PLAIN)

RARE(20, GOT_HI20,    SLOT, P,    U_TYPE,   SIGNED_HA, 32, 12, 0, PLAIN)

/* These rows, and SUB32's, are for the sum of all the terms at one place. */
RARE(53, SET6,        S,    ZERO, WORD6,    UNSIGNED,   6,  0, 0, PLAIN)
RARE(52, SUB6,        S,    ZERO, WORD6,    UNSIGNED,   6,  0, 0, PLAIN)
RARE(54, SET8,        S,    ZERO, WORD8,    EITHER,     8,  0, 0, PLAIN)
RARE(33, ADD8,        S,    ZERO, WORD8,    EITHER,     8,  0, 0, PLAIN)
RARE(37, SUB8,        S,    ZERO, WORD8,    EITHER,     8,  0, 0, PLAIN)
RARE(55, SET16,       S,    ZERO, WORD16,   EITHER,    16,  0, 0, PLAIN)
RARE(34, ADD16,       S,    ZERO, WORD16,   EITHER,    16,  0, 0, PLAIN)
RARE(38, SUB16,       S,    ZERO, WORD16,   EITHER,    16,  0, 0, PLAIN)
RARE(56, SET32,       S,    ZERO, WORD32,   EITHER,    32,  0, 0, PLAIN)
RARE(35, ADD32,       S,    ZERO, WORD32,   EITHER,    32,  0, 0, PLAIN)
RARE(36, ADD64,       S,    ZERO, WORD64,   LOW, KLD_WORD_BITS, 0, 0, PLAIN)
RARE(40, SUB64,       S,    ZERO, WORD64,   LOW, KLD_WORD_BITS, 0, 0, PLAIN)
RARE(60, SET_ULEB128, S,    ZERO, ULEB128,  UNSIGNED, KLD_WORD_BITS - 1, 0, 0, PLAIN)
RARE(61, SUB_ULEB128, S,    ZERO, ULEB128,  UNSIGNED, KLD_WORD_BITS - 1, 0, 0, PLAIN)

REFUSED(  3, RELATIVE,          DYNAMIC)
REFUSED(  4, COPY,              DYNAMIC)
REFUSED(  5, JUMP_SLOT,         DYNAMIC)
REFUSED( 58, IRELATIVE,         DYNAMIC)
REFUSED(  6, TLS_DTPMOD32,      TLS)
REFUSED(  7, TLS_DTPMOD64,      TLS)
REFUSED(  8, TLS_DTPREL32,      TLS)
REFUSED(  9, TLS_DTPREL64,      TLS)
REFUSED( 10, TLS_TPREL32,       TLS)
REFUSED( 11, TLS_TPREL64,       TLS)
REFUSED( 12, TLSDESC,           TLS)
REFUSED( 21, TLS_GOT_HI20,      TLS)
REFUSED( 22, TLS_GD_HI20,       TLS)
REFUSED( 29, TPREL_HI20,        TLS)
REFUSED( 30, TPREL_LO12_I,      TLS)
REFUSED( 31, TPREL_LO12_S,      TLS)
REFUSED( 32, TPREL_ADD,         TLS)
REFUSED( 49, TPREL_I,           TLS)
REFUSED( 50, TPREL_S,           TLS)
REFUSED( 62, TLSDESC_HI20,      TLS)
REFUSED( 63, TLSDESC_LOAD_LO12, TLS)
REFUSED( 64, TLSDESC_ADD_LO12,  TLS)
REFUSED( 65, TLSDESC_CALL,      TLS)
REFUSED( 47, GPREL_I,           STATIC_BASE)
REFUSED( 48, GPREL_S,           STATIC_BASE)
REFUSED( 42, GNU_VTENTRY,       OBSOLETE)
REFUSED(191, VENDOR,            OTHER_ABI)
