# What make install leaves works by itself. make distcheck runs these in full.

# Nothing of the build tree may be found by accident.
use_only() {
	PATH=$1/bin:$(echo "$PATH" | tr : '\n' | grep -vxF "$KOBJ_BUILD/bin" |
	    paste -s -d:)
	export PKG_CONFIG_PATH="$1/lib/pkgconfig"
	unset KOBJ_SOURCE KOBJ_BUILD
}

quiet_make() {
	atf_check -o ignore env MAKEFLAGS= make -s "$@"
}

# suite_passes PREFIX [FILTER]...
suite_passes() {
	kyuafile=$1/tests/modules/Kyuafile
	shift
	atf_check -o save:results -e ignore -s ignore \
	    kyua test -k "$kyuafile" "$@"
	cat results
	total=$(grep -c -- '  ->  ' results)
	atf_check -o inline:"$total\n" grep -c -- '  ->  passed' results
	atf_check -o ignore grep "^$total/$total passed" results
}

atf_test_case staged
staged_body() {
	source=$KOBJ_SOURCE root="$PWD/stage area/opt/kobj"
	umask 077
	quiet_make -C "$source" BUILD="$KOBJ_BUILD" install \
	    DESTDIR="$PWD/stage area" PREFIX=/opt/kobj
	atf_check -o inline:'opt\n' ls 'stage area'
	atf_check find "$root" ! -perm -044
	atf_check -s exit:1 grep -rlF 'stage area' "$root"
	for page in "$source"/docs/man/*; do
		atf_check cmp "$page" \
		    "$root/share/man/man${page##*.}/${page##*/}"
	done
	atf_check diff -r "$KOBJ_BUILD/libexec" "$root/libexec"
	atf_check diff -r "$source/tools/profile" \
	    "$root/share/kobj/tools/profile"

	# The tree may be moved, and must be: atf-sh cannot run below a space.
	mv "$root" moved
	root=$PWD/moved
	use_only "$root"
	atf_check -o inline:'/opt/kobj\n' pkg-config --variable=prefix kobj
	atf_check -o inline:"kobj $(pkg-config --modversion kobj)\n" \
	    kobj --version
	for command in kobj modload modunload modstat; do
		atf_check -o match:"^usage: $command" $command --help
	done
	suite_passes "$root" t_far t_lazy:narrowed_mask_vax
}

atf_test_case relative_prefix
relative_prefix_body() {
	atf_check -s exit:2 -e match:'PREFIX must begin with a slash' \
	    env MAKEFLAGS= make -s -C "$KOBJ_SOURCE" BUILD="$KOBJ_BUILD" \
	    install DESTDIR="$PWD/stage/" PREFIX=relative
	atf_check test ! -e stage
}

# The manual's port, linked with the library and then built from the sources.
own_kernel_runs() {
	tree=$(pkg-config --variable=sourcedir kobj)
	set -- "$tree/docs/porting/port.c" "$tree/docs/porting/main.c"
	atf_check cc -c "$tree/docs/porting/hello.c"
	# shellcheck disable=SC2046 # a list of words
	atf_check cc -o linked "$@" $(pkg-config --cflags --libs kobj)
	atf_check cc -o embedded "$@" -I"$tree/sys/include" \
	    -I"$tree/arch/amd64" "$tree"/sys/kobj/*.c "$tree"/arch/amd64/*.c
	for kernel in linked embedded; do
		atf_check -o inline:'Hello from a module\n' ./$kernel <hello.o
	done
}

own_module_runs() {
	cp -R prefix/share/kobj/docs/example mine
	sed -i 's/return a + b;/return a * b;/' mine/hello.c
	quiet_make -C mine MACHINE=shark
	atf_check -o inline:'42\n' kobj run --far --module-path mine/obj.shark \
	    shark sh -c 'modload hello && kobj call hello_add 6 7'
}

# install_from DIRECTORY, which is then deleted.
install_from() {
	if [ "${KOBJ_DISTCHECK-}" = full ]; then
		quiet_make -C "$1" -j2 install PREFIX="$PWD/prefix"
		filter=
	else
		quiet_make -C "$1" -j2 install PREFIX="$PWD/prefix" CFLAGS=-O0 \
		    BUILT_MACHINES=shark TARGETS='amd64 arm' \
		    handler.amd64=arch/amd64 handler.arm=arch/arm
		filter=t_far
	fi
	rm -rf "$1"
	use_only "$PWD/prefix"
	own_module_runs
	# shellcheck disable=SC2086 # it may be empty
	suite_passes "$PWD/prefix" $filter
}

atf_test_case tarball
tarball_head() {
	atf_set timeout 3600
}
tarball_body() {
	quiet_make -C "$KOBJ_SOURCE" BUILD="$PWD" dist
	atf_check tar -xf kobj-*.tar.gz
	unpacked=$(echo kobj-*/)
	# It holds all that is needed to make it again, with no repository.
	quiet_make -C "$unpacked" dist
	atf_check -o save:listed tar -tf kobj-*.tar.gz
	atf_check -o file:listed tar -tf "$unpacked"build/kobj-*.tar.gz
	install_from "$unpacked"
	own_kernel_runs
}

atf_test_case clone
clone_head() {
	atf_set timeout 3600
}
clone_body() {
	atf_check -e ignore git clone -q "file://$KOBJ_SOURCE" clone
	# The tarball lacks no file that the repository has.
	quiet_make -C clone dist
	tar -tf clone/build/kobj-*.tar.gz | sed '/\/$/d; s,^[^/]*/,,' |
	    sort >listed
	atf_check -o file:listed -x 'git -C clone ls-files | sort'
	install_from clone
}

atf_init_test_cases() {
	atf_add_test_case staged
	atf_add_test_case relative_prefix
	atf_add_test_case tarball
	[ ! -e "${KOBJ_SOURCE-}/.git" ] || atf_add_test_case clone
}
