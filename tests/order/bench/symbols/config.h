/* What libiberty's configure script would find. */
#define STDC_HEADERS	    1
#define HAVE_ALLOCA_H	    1
#define HAVE_DECL_BASENAME  1
#define HAVE_INTTYPES_H	    1
#define HAVE_LIMITS_H	    1
#define HAVE_LONG_LONG	    1
#define HAVE_STDINT_H	    1
#define HAVE_STDLIB_H	    1
#define HAVE_STRING_H	    1
#define HAVE_UNISTD_H	    1
#define UNSIGNED_64BIT_TYPE uint64_t
