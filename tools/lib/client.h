/* Talking to the kernel that kobj run has started. */
#ifndef LIB_CLIENT_H
#define LIB_CLIENT_H

#include <sys/socket.h>

#include <stdio.h>

#include "lib/frame.h"

/* This variable names a private directory, which holds these files. */
#define SESSION_VARIABLE   "KOBJ_SESSION"
#define SESSION_SOCKET	   "socket"
#define SESSION_CONSOLE	   "console"
#define SESSION_GDB_SCRIPT "connect.gdb"

/* These exit if there is no session. */
int session_open(const char *name, int flags);
/* A socket, after bind() or connect() to the session's address. */
int session_socket(int (*)(int, const struct sockaddr *, socklen_t));

/* Copy the rest of a file to standard output. */
void session_print(int fd);

struct result {
	char *bytes; /* terminated */
	size_t size;
};

/*
 * Make a request, and serve the kernel the files that it then asks for. Its
 * notices go to standard error. Returns an exit status.
 */
int kernel_request(const struct frame *, struct result *);

/* Write a file's or a section's name as one argument of a gdb command. */
void put_gdb_word(const char *, FILE *);

#endif
