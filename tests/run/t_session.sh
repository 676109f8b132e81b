# kobj run itself: what it starts, and that all of that ends.
# shellcheck source=tests/run/common.sh
. "$(atf_get_srcdir)/common.sh"

is_gone() {
	! grep -qs '^State:.[^Z]' "/proc/$1/status"
}

no_directory_left() {
	atf_check find "$TMPDIR" -mindepth 1 -maxdepth 1 -name 'kobj.*'
}

# Start a session whose command has a child, and whose kernel is hung.
start_busy() {
	rm -f pids
	write_script <<'END'
sleep 300 &
modload faulty
echo "$(emulator_pid) $$ $!" >pids.new
mv pids.new pids
kobj call spin
wait
END
	kobj run --timeout 0 --module-path "$modules" "$machine" sh script &
	server=$!
	eventually test -e pids
	read -r emulator command grandchild <pids
}

interrupt() {
	for pair in HUP:129 INT:130 TERM:143; do
		start_busy
		kill -s "${pair%:*}" "$server"
		wait "$server"
		atf_check_equal "${pair#*:}" $?
		for pid in "$emulator" "$command" "$grandchild"; do
			is_gone "$pid" || atf_fail "process $pid is left"
		done
		no_directory_left
	done
}

killed_outright() {
	start_busy
	kill -s KILL "$server"
	eventually is_gone "$emulator"
	eventually is_gone "$command"
	kill "$grandchild"
}

no_network() {
	session <<'END'
ls -l "/proc/$PPID/fd" "/proc/$(emulator_pid)/fd" |
    sed -n 's/.*socket:\[\([0-9]*\)\]/\1/p' >sockets
[ -s sockets ]
while read -r inode; do
	grep -qw "$inode" /proc/net/unix || fail "socket $inode is not local"
done <sockets
prints 700 stat -c %a "$KOBJ_SESSION"
END
}

dead_emulator() {
	session <<'END'
modload faulty
emulator=$(emulator_pid)
(sleep 0.3 && kill -s KILL "$emulator") &
refuses 'machine has stopped' kobj call spin
refuses 'machine has stopped' modstat
END
	no_directory_left
}

# This modload dies while the kernel waits for it to open a file.
killed_modload() {
	mkfifo pipe.kmod
	session <<'END'
before=$(kobj call kmem_available)
modload pipe.kmod &
exec 3>pipe.kmod
kill -s KILL $!
prints "$before" kobj call kmem_available
logged 'pipe.kmod: Interrupted'
modload faulty
prints 5 kobj call add 2 3
END
}

at_once() {
	session <<'END'
modload faulty
for n in 1 2 3 4 5 6 7 8; do
	kobj call add $n 100 >result$n &
done
wait
prints '101 102 103 104 105 106 107 108' echo $(cat result?)
END
}

odd_names() {
	odd=$(printf 'a b,c=%%s;"\047\\\044(x)\t\303\251\n-quit')
	long=$(printf '%0120d' 0)
	mkdir -p "$odd/$long"
	cp -R "$modules/faulty" "$odd"
	cp "$modules/faulty/faulty.kmod" "$odd/$odd.kmod"
	echo spin >"$odd/$odd.order"
	export TMPDIR="$PWD/$odd/$long" ODD="$odd"
	modules=$odd
	session --boot "$odd/$odd.kmod" <<'END'
first_function() {
	modstat --map faulty | awk '$3 != "0x0" { print $5; exit }'
}
prints .text.spin first_function
modunload faulty
cd "$ODD"
modload faulty
modunload faulty
modload "$ODD.kmod"
prints .text.spin first_function
modunload faulty
echo chatter | modload -O /dev/stdin "./$ODD.kmod"
prints .text.chatter first_function
modunload faulty
cat "$ODD.kmod" | modload /dev/stdin
prints 5 kobj call add 2 3
refuses 'Is a directory' modload ./faulty
cd "$OLDPWD"
END
	no_directory_left
}

status() {
	atf_check -s exit:7 kobj run "$machine" sh -c 'exit 7'
	atf_check -s exit:143 kobj run "$machine" sh -c 'kill $$'
	atf_check -s exit:127 -e match:absent kobj run "$machine" ./absent
	echo 'modstat kmem' >input
	atf_check -o match:builtin env SHELL=/bin/sh kobj run "$machine" <input
	no_directory_left
}

missing_parts() {
	atf_check -s exit:1 -e match:'gcc-arm-linux-gnueabi, and run make' \
	    env KOBJ_KERNELS="$PWD" kobj run shark true
	atf_check -s exit:1 -e match:'package qemu-system-arm' \
	    env PATH=/nowhere "$(command -v kobj)" run shark true
	atf_check -s exit:1 -e match:'module path absent' \
	    kobj run --module-path absent shark true
	for command in 'modload x' 'modunload x' modstat 'kobj call x' \
	    'kobj dmesg'; do
		atf_check -s exit:1 -e match:'no kernel is running' -x "$command"
	done
	no_directory_left
}

usage() {
	for command in 'kobj run' 'kobj run pdp11' 'kobj run --cpu z80 shark' \
	    'kobj run --count host' 'kobj run --gdb vax' 'kobj run host --far' \
	    'kobj run --gdb armv7eb' 'kobj run --timeout soon host' \
	    'kobj call' 'kobj call f 1x' \
	    'kobj dmesg x' modload 'modload a b' 'modload -P a' modunload \
	    'modstat a b' 'modstat --map' 'modstat -A'; do
		atf_check -s exit:2 -e match:usage: -x "$command"
	done
	for command in 'kobj run' 'kobj call' 'kobj dmesg' modload modunload \
	    modstat; do
		atf_check -o match:"^usage: $command" -x "$command --help"
	done
}

# A breakpoint by name, in a function that an order has moved.
# debug <STEPS: they load faulty, and write faulty.gdb.
debug() {
	printf 'divide\nadd\n' >order
	cat - >steps
	cat steps - >both <<'END'
mkfifo armed
gdb-multiarch -nx -batch -x faulty.gdb -ex 'break add' -ex 'shell echo >armed' \
    -ex continue -ex 'set var a = 1000' -ex delete -ex detach >gdb.log 2>&1 &
read -r _ <armed
prints 1003 kobj call add 2 3
wait
cat gdb.log
END
	session --gdb <both
	atf_check -o match:'Breakpoint 1.*, add \(a=2, b=3\)' cat gdb.log
}

debugger() {
	debug <<'END'
modload -O order faulty
modstat --gdb faulty >faulty.gdb
END
}

debugger_prelinked() {
	cp "$modules/faulty/faulty.kmod" original.o
	debug <<'END'
kobj pack --prelink --order order --output faulty.kmod original.o
modload ./faulty.kmod
modstat --gdb faulty >first.gdb
grep -q original.o first.gdb
mv original.o moved.o
modstat --gdb faulty 2>said && exit 1
grep -q 'name it with --original' said
modstat --gdb --original faulty.kmod faulty 2>said && exit 1
grep -q 'not the file' said
modstat --gdb --original moved.o faulty >faulty.gdb
END
}

example() {
	cp -R "$KOBJ_SOURCE/docs/example" .
	atf_check -o save:out env MAKEFLAGS= make -s -C example demo \
	    MACHINE="$machine" MODULE_MK="$KOBJ_SOURCE/sys/kernel/module.mk"
	atf_check -o inline:'2\n' grep -c "^hello, $machine" out
	atf_check -o inline:'2\n' grep -cx 42 out
	atf_check -o inline:'1\n' grep -c '^stub.*printf$' out
}

# No fragment, and no flag but the path of the headers.
plain_compiler() {
	atf_check vax-netbsdelf-gcc -I"$KOBJ_SOURCE/sys/include" \
	    -c "$KOBJ_SOURCE/docs/example/hello.c"
	session <<'END'
modload hello.o
prints 42 kobj call hello_add 40 2
END
}

# shellcheck disable=SC2086 # lists of words
atf_init_test_cases() {
	for case in interrupt killed_outright no_network dead_emulator \
	    killed_modload at_once odd_names; do
		each $case $DRIVEN
	done
	each status host
	each missing_parts shark
	each usage shark
	each debugger host shark aarch64 armv7
	each debugger_prelinked host armv7
	each example shark
	each plain_compiler vax
}
