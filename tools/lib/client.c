#include <sys/un.h>

#include <ctype.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "lib/cli.h"
#include "lib/client.h"
#include "lib/file_server.h"

static int
open_session_directory(void)
{
	const char *path = getenv(SESSION_VARIABLE);
	int fd;

	if (path == NULL)
		errx(1,
		    "no kernel is running; "
		    "start one with kobj run MACHINE [COMMAND]");
	if ((fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
		err(1, "the kernel of this session is gone: %s", path);
	return fd;
}

int
session_open(const char *name, int flags)
{
	int directory = open_session_directory();
	int fd = openat(directory, name, flags | O_CLOEXEC, 0600);

	close(directory);
	return fd;
}

/* The name goes by way of a descriptor, as sun_path is too short for some. */
int
session_socket(int (*attach)(int, const struct sockaddr *, socklen_t))
{
	int directory = open_session_directory();
	int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	struct sockaddr_un address = { .sun_family = AF_UNIX };

	snprintf(address.sun_path, sizeof(address.sun_path),
	    "/dev/fd/%d/" SESSION_SOCKET, directory);
	if (attach(fd, (struct sockaddr *)&address, sizeof(address)) != 0)
		err(1, "cannot reach the kernel of this session");
	close(directory);
	return fd;
}

void
session_print(int fd)
{
	char buffer[BUFSIZ];
	ssize_t size;

	while ((size = read(fd, buffer, sizeof(buffer))) > 0)
		fwrite(buffer, 1, (size_t)size, stdout);
	if (size < 0)
		err(1, "cannot read the session's files");
	close(fd);
}

static bool
read_socket(void *fd, void *bytes, size_t size)
{
	return size == 0 ||
	    recv(*(int *)fd, bytes, size, MSG_WAITALL) == (ssize_t)size;
}

/* Returns with the last frame, unless the server goes away. */
static bool
converse(int fd, struct frame *frame, FILE *notices, FILE *results)
{
	while (frame_read(frame, read_socket, &fd)) {
		if (frame->code == MESSAGE_DONE)
			return true;
		if (frame->code == MESSAGE_NOTICE) {
			fwrite(frame->bytes, 1, frame->size, notices);
		} else if (frame->code == MESSAGE_RESULT) {
			fwrite(frame->bytes, 1, frame->size, results);
		} else {
			file_server_answer(frame);
			frame_write(frame, fd);
		}
	}
	return false;
}

/* Nothing is printed until the end, so a full pipe cannot hold the kernel. */
int
kernel_request(const struct frame *request, struct result *result)
{
	static struct frame frame;
	struct result notices, unwanted = { 0 };
	struct result *kept = result ? result : &unwanted;
	FILE *notice_stream = eopen_memstream(&notices.bytes, &notices.size);
	FILE *result_stream = eopen_memstream(&kept->bytes, &kept->size);
	void (*on_broken_pipe)(int) = signal(SIGPIPE, SIG_IGN);
	int fd = session_socket(connect);
	bool finished = frame_write(request, fd) &&
	    converse(fd, &frame, notice_stream, result_stream);

	close(fd);
	signal(SIGPIPE, on_broken_pipe);
	fclose(notice_stream);
	fclose(result_stream);
	for (char *rest, *line = strtok_r(notices.bytes, "\n", &rest);
	     line != NULL; line = strtok_r(NULL, "\n", &rest))
		warnx("%s", line);
	free(notices.bytes);
	free(unwanted.bytes);
	if (!finished)
		errx(1, "lost the connection to kobj run");
	return get_number(frame.bytes) != 0;
}

void
put_gdb_word(const char *word, FILE *stream)
{
	putc('"', stream);
	for (; *word != '\0'; word++) {
		if (*word == '"' || *word == '\\')
			putc('\\', stream);
		/* A gdb command has no way to spell a line break. */
		putc(iscntrl((unsigned char)*word) ? '?' : *word, stream);
	}
	putc('"', stream);
}
