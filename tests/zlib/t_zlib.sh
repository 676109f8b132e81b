# Real code runs as a module, with the results that it gives as a program.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/../modules/common.sh"

# Its cases order and prelink zlib for themselves.
VARIANTS=

# write_steps <SCRIPT: it may use `works`, and $usual, which is gcc's -O2 build.
write_steps() {
	atf_check -o save:expected "$(atf_get_srcdir)/native"
	builds=$(atf_get_srcdir)/builds
	export builds usual="$builds/$machine-gcc-O2-split/zlib/zlib.kmod"
	cat - >body
	cat - body >steps <<'END'
works() {
	prints 5 kobj call zlib_round_trips
	events "$(paste -s -d, expected)" ^level
}
END
}

near_and_far() {
	write_steps <<'END'
for build in $(cat list); do
	echo "$build"
	modload "$builds/$build/zlib/zlib.kmod"
	works
	case $stubbed$pic_stubbed:$build in
	0* | 10:*-pic-*) ;;
	*) stubs zlib | grep -qw kmem_alloc ;;
	esac
	modunload zlib
done
nothing_left
END
	echo "$ZLIB_BUILDS" | tr ' ' '\n' | grep "^$machine-" >list
	atf_check test -s list
	if [ "$machine" = shark ]; then
		# The StrongARM has no Thumb, so that goes to an ARMv4T.
		mv list all
		atf_check -o save:list grep -e -thumb all
		both_distances --cpu ti925t <steps
		atf_check -o save:list grep -v -e -thumb all
	fi
	both_distances <steps
}

random_orders() {
	write_steps <<'END'
modload "$usual"
layout zlib >names
modunload zlib
[ "$(wc -l <names)" -gt 50 ]
for seed in 1 2 3; do
	shuffle $((seed + 10 * stubbed)) <names >order
	modload -O order "$usual"
	lies_in_order zlib order
	works
	modunload zlib
done
nothing_left
END
	both_distances <steps
}

packed() {
	write_steps <<'END'
cp "$usual" zlib.kmod
for encoding in rel-data crel rela; do
	mv zlib.kmod before.kmod
	kobj pack --relocs $encoding --output zlib.kmod before.kmod
	modload zlib.kmod
	works
	modunload zlib
done
END
	both_distances <steps
}

prelinked() {
	write_steps <<'END'
modload "$usual"
layout zlib | shuffle 7 >order
modunload zlib
kobj pack --prelink --order order --output ordered.kmod "$usual"
for build in $(cat list); do
	kobj pack --prelink --output "$build.kmod" "$builds/$build/zlib/zlib.kmod"
done
for file in *.kmod; do
	modload "./$file"
	works
	modunload zlib
done
nothing_left
END
	echo "$ZLIB_BUILDS" | tr ' ' '\n' | grep "^$machine-" >list
	# Some builds are Thumb, which the StrongARM lacks.
	[ "$machine" != shark ] || set -- --cpu ti925t
	both_distances "$@" <steps
}

# Each of clang's objects by itself, as well as lld's link of them.
clang_crel() {
	write_steps <<'END'
objects=$(echo "$builds/$machine"-*-crel/zlib)
llvm-readelf-19 -S "$objects/zlib.kmod" | grep -q ' CREL '
for name in adler32 crc32 zutil trees deflate inftrees inffast inflate \
    driver; do
	cp "$objects"/*-$name.c.o $name.o
	llvm-readelf-19 -S $name.o | grep -q ' CREL '
	modload -f $name.o
done
works
END
	both_distances <steps
}

atf_init_test_cases() {
	cases near_and_far "$ALL"
	for behaviour in random_orders packed; do
		cases $behaviour "$EVERY"
	done
	cases prelinked "$ALL"
	cases clang_crel "$HOSTS aarch64 $ARM"
}
