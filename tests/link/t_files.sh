# shellcheck shell=sh
# How kobj link, pack and order read and write files.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# Each of these is followed by the name of the file to write.
writers()
{
	echo 'int g(void) { return 1; } int f(void) { return g(); }' >m.c
	atf_check "$tools-gcc" -ffunction-sections -c m.c
	for command in 'link m.o --output' 'pack m.o --output' \
	    'order m.o --plot'; do
		rm -rf wanted out
		mkdir out
		atf_check -o save:results -e ignore -x "kobj $command wanted"
		"$@"
	done
}

to_standard_output()
{
	for name in /dev/stdout /dev/fd/1; do
		atf_check -o file:wanted -e save:aside \
		    -x "kobj $command $name | cat"
		atf_check -o file:results grep -Fxf results aside
		{ echo before; cat wanted; echo after; } >between
		atf_check -o file:between -e ignore \
		    -x "echo before; kobj $command $name; echo after"
	done
	atf_check -e ignore -x "kobj $command out/same >out/same"
	atf_check cmp wanted out/same
}

to_other_open_files()
{
	echo before | tee out/log | cat - wanted >both
	atf_check -o file:results -e ignore -x "kobj $command /dev/fd/3 3>>out/log"
	atf_check cmp both out/log
	mkfifo out/fifo
	atf_check -o file:results -e ignore \
	    -x "cat out/fifo >out/got & kobj $command out/fifo; wait"
	atf_check cmp wanted out/got
}

through_links()
{
	mkdir out/deep
	ln -s deep/second out/first
	ln -s "$PWD/out/third" out/deep/second
	ln -s real out/third
	for state in dangling existing; do
		atf_check -o ignore -e ignore -x "kobj $command out/first"
		atf_check cmp wanted out/real
		atf_check test -L out/first -a -L out/deep/second -a -L out/third
		echo $state >out/real
	done
}

through_bad_links()
{
	ln -s loop out/loop
	ln -s missing/file out/astray
	for name in loop astray; do
		atf_check -s exit:1 -o ignore -e match:"out/($name|missing)" \
		    -x "kobj $command out/$name"
		atf_check test -L out/$name
	done
}

# The module is open by the time that the command waits for the kernel's file.
shrinking_module()
{
	for size in 0 4096 -8; do
		echo '.data; .skip 0x5000' | assemble
		rm -f fifo
		mkfifo fifo
		{ truncate -s $size m.o; cat kernel; } >fifo &
		atf_check -s exit:1 -e match:'m\.o: the file shrank' \
		    kobj link --kernel fifo --output image m.o
		atf_check test ! -e image
	done
}

kernel_is_suggested_only_for_imports()
{
	echo '.dc.a missing' | assemble
	atf_check -s exit:1 -e match:--kernel kobj link --output image m.o
	atf_check -s exit:1 -e not-match:--kernel \
	    kobj link --order m.o --output image m.o
	for source in '.dc.a missing; .section .tbss, "awT"; .skip 4' \
	    '.weak absent; .dc.a absent; here: .byte here'; do
		echo "$source" | assemble
		atf_check -s exit:1 -e not-match:--kernel \
		    kobj link --output image m.o
	done
}

atf_init_test_cases()
{
	for name in to_standard_output to_other_open_files through_links \
	    through_bad_links; do
		add $name "use amd64; writers $name"
	done
	add_on amd64 shrinking_module kernel_is_suggested_only_for_imports
}
