#!/bin/sh
# Seed one fuzzer and run it. A finding is left in WORK as crash-* or the like.
#
# usage: run.sh PROGRAMS NAME WORK [LIBFUZZER_OPTION]...
set -eu
programs=$(cd "$1" && pwd) name=$2 work=$3
fixtures=$(cd "$KOBJ_SOURCE/tests/fuzz" && pwd)
shift 3
mkdir -p "$work/$name/seeds" "$work/$name/corpus"
cd "$work/$name"

case $name in
loader | pack | prelink)
	(cd seeds && "$programs/seeds")
	;;
symbols | exports)
	(cd seeds && "$programs/seeds" && rm type-*)
	;;
request)
	printf '\001%s\000%s\000%s\000' 3 4096 modules >seeds/setup
	printf '\004' >seeds/load
	printf '%s\000' 1 hello order b on 1 i n -12 s key value >>seeds/load
	printf '\006%s\000%s\000%s\000' sum 18446744073709551615 -2 >seeds/call
	;;
esac
if [ -d "$fixtures/$name.seeds" ]; then
	cp "$fixtures/$name.seeds"/* seeds
fi
exec "$programs/$name" -close_fd_mask=3 -timeout=30 -max_len=20000 \
    -verbosity=0 -print_final_stats=1 "$@" corpus seeds
