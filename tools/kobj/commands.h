/* Each is called as main() is, with its own name first. */
#ifndef KOBJ_COMMANDS_H
#define KOBJ_COMMANDS_H

int link_main(int, char **);
int order_main(int, char **);
int pack_main(int, char **);
int exports_main(int, char **);
int run_main(int, char **);
int call_main(int, char **);
int dmesg_main(int, char **);

#endif
