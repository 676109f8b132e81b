#include <kobj/loader.h>

#define LOAD_FLAGS (KLD_PRIVATE | KLD_BIND_NOW)

extern const struct kld_port port;
extern size_t table_bytes, most_table_bytes;

/* These are the firmware's own exports. */
extern int ticks;
void say(const char *text, int number);
